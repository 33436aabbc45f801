// Choosing the instances of a quantifier. Any instance is true, so nothing here needs to be.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <unordered_map>
#include <vector>

#include "bit_vectors/terms.hpp"

namespace b17::goals::bit_vectors {

// The closed terms at hand. Two are *alike* if some chain of equations, true or not, links them.
class TermIndex {
 public:
  void add(Formula term) { by_head_[head_of(term)].push_back(term); }
  void liken(Formula left, Formula right);
  bool are_alike(smt::Expr left, smt::Expr right) const { return leader(left) == leader(right); }

  // Calls `found` with each way to match all the patterns, and the terms that they matched.
  using Found = std::function<void(const Bindings&, const Formulas&)>;
  void match(const Formulas& patterns, const Found& found) const;

 private:
  using Matches = std::vector<Bindings>;
  smt::Expr leader(smt::Expr term) const;
  Matches match_term(Formula pattern, Formula term, const Bindings& bindings) const;
  Matches match_operands(Formula pattern, Formula term, const Bindings& bindings) const;
  void match_from(const Formulas& patterns, const Bindings& bindings, Formulas& matched,
                  const Found& found) const;

  std::map<Head, Formulas> by_head_;
  std::unordered_map<smt::Expr, smt::Expr> leaders_;  // of each term that is not its own
  std::unordered_map<smt::Expr, Formulas> members_;   // by leader, where there are several
  mutable std::size_t steps_left_ = 0;                // in the match under way
};

// For a quantifier that states none: its smallest applications that hold all its variables, or
// else one set that holds them between them.
std::vector<Formulas> infer_triggers(const Formulas& variables, Formula body,
                                     const IntegerFunctions& functions);

}  // namespace b17::goals::bit_vectors
