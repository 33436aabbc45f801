// What the facts on a path say outright: formulas that hold, and linear inequalities.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <unordered_map>
#include <vector>

#include "b17/goals.hpp"
#include "linear.hpp"
#include "rules.hpp"

namespace b17::settle {

class Knowledge {
 public:
  explicit Knowledge(const GoalSet& goals) : goals_(goals), formulas_(goals.formulas) {}

  // Learns that a formula has this truth value.
  void assume(smt::Expr formula, bool truth);
  std::size_t mark() const { return undo_.size(); }
  void forget_since(std::size_t mark);

  bool knows(smt::Expr formula, bool truth) const;
  // A form that is not negative just when a Less or LessEqual has this truth value.
  Linear slack(smt::Expr comparison, bool truth);
  // Of an Equal's two sides.
  Linear difference(smt::Expr equation);
  // Whether form >= 0 follows. It gives up after a fixed number of steps.
  bool shows_nonnegative(const Linear& form);

 private:
  struct Atom {
    Interval range;
    std::optional<Linear> value;
    std::vector<Linear> inequalities;  // each >= 0, and with other atoms too
  };

  Linear linear(smt::Expr term, int depth = 0);
  Atom& atom(smt::Expr term);
  std::optional<Integer> least(const Linear& form);
  Interval range(smt::Expr term, int depth = 0);
  Interval range_given(smt::Expr condition, bool truth, smt::Expr term, int depth);
  void assume_implication(smt::Expr premise, smt::Expr conclusion);
  void narrow(smt::Expr term, const Interval& interval);
  void assume_nonnegative(const Linear& form);
  void assume_equation(smt::Expr equation);
  bool search(const Linear& form, int depth);

  const GoalSet& goals_;
  const smt::Formulas& formulas_;
  std::unordered_map<smt::Expr, std::uint8_t> truths_;  // a bit for false and one for true
  std::unordered_map<smt::Expr, Atom> atoms_;
  // What follows once a formula is known to be false, and once it is known to be true.
  std::unordered_map<smt::Expr, std::array<smt::Exprs, 2>> consequences_;
  int open_cases_ = 0;
  std::vector<std::function<void()>> undo_;
  int steps_left_ = 0;
};

}  // namespace b17::settle
