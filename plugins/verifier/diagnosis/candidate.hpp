// Reads an item's arguments out of a solver's model, through watched terms.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "b17/goals.hpp"
#include "b17/stages/running.hpp"

namespace b17::verifier {

class CandidateReader {
 public:
  // Watches up to `length` elements of each sequence. It adds its terms to the goals' formulas.
  CandidateReader(const Module& module, GoalSet& goals, const InputSource& source,
                  std::int64_t length);

  // The goal's query, for models whose arguments can be read in full.
  QueryRequest question(const Goal& goal) const;
  // Whether a longer `length` would allow more models.
  bool limits_lengths() const { return limits_lengths_; }
  std::optional<Values> read(const smt::Answer& answer) const;

 private:
  // How to read one value. With no watches and no parts, it is its type's smallest.
  struct Plan {
    Type type;
    std::vector<std::size_t> watches;      // a scalar; a length; or a test for each constructor
    std::vector<std::vector<Plan>> parts;  // elements or tuple parts; or each constructor's fields
  };

  Plan plan(Type type, smt::Expr term, std::size_t depth);
  void plan_sequence(Plan& sequence, smt::Expr term, std::size_t depth);
  void plan_data(Plan& data, smt::Expr term, std::size_t depth);
  std::optional<Value> smallest(Type type) const;
  std::size_t watch(smt::Expr term);
  std::optional<Value> read(const Plan& plan, const smt::Answer& answer) const;
  std::optional<Values> read(const std::vector<Plan>& plans, std::size_t count,
                             const smt::Answer& answer) const;

  const Module& module_;
  GoalSet& goals_;
  const InputSource& source_;
  std::int64_t length_;
  std::size_t goal_terms_;  // how many there were before it made its own
  bool limits_lengths_ = false;
  smt::Exprs watched_;
  smt::Exprs limits_;
  std::vector<Plan> parameters_;
};

}  // namespace b17::verifier
