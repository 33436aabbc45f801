// What a loop or a recursion uses up as it goes, read from its shape.
#pragma once

#include <optional>
#include <vector>

#include "cost/quantities.hpp"

namespace b17::agent::cost {

// Gaps, none of which is negative, and whose sum falls by at least 1 with each pass.
using Measure = std::vector<Polynomial>;

class Progress {
 public:
  Progress(const Module& module, Term loop);

  const std::vector<Term>& writes() const { return writes_; }
  const std::vector<Path>& paths() const { return paths_; }
  bool changes(const Node& expression) const { return reads_any(expression, paths_); }
  // The atoms of a polynomial that the loop changes.
  std::vector<Node> moving_in(const Polynomial& polynomial) const;

  // Of a `while` loop, the likeliest and tightest first.
  std::vector<Measure> measures() const;
  // The differences that its condition keeps positive, or that its `decreases` names.
  std::vector<Polynomial> gaps() const;

  // How an atom moves.
  struct Drift {
    bool rises = false;
    bool falls = false;
    Amount most_added;  // in one pass
  };
  Drift drift_of(const Node& atom) const;
  // Whether each pass adds just this to the atom, in one place.
  bool steps_by(const Node& atom, const Polynomial& step) const;

 private:
  void add_gaps(const Node& condition, bool is_true, std::vector<Polynomial>& gaps) const;
  Integer stride_of(const Polynomial& gap) const;
  std::vector<Polynomial> measures_of(const Polynomial& gap) const;
  std::vector<Term> writes_to(const Node& atom) const;
  bool halves(const Node& atom) const;
  bool doubles(const Node& atom) const;

  const Module& module_;
  Term loop_;
  std::vector<Term> writes_;  // those of runtime code
  std::vector<Path> paths_;
};

// What a write adds to an atom that it may change, in terms of the values before it.
Amount added_by(const Module& module, Term write, const Node& atom);

// Bounds for a def that calls itself, the tightest first. `own` is what one call takes, with 1 for
// each call of itself.
std::vector<Polynomial> recursive_bounds(const Module& module, const Item& item,
                                         const Polynomial& own);

}  // namespace b17::agent::cost
