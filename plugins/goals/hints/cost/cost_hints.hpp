// Keeps the goals about cost linear.
//
// A comparison is *about cost* if it mentions `steps`, `bit_length` or `size`. Its products become
// a function that a solver knows nothing of, and each claim of that kind gets the few facts of
// arithmetic that it is likely to need, as a premise. They are true whatever their constants stand
// for, so a poor choice can only lose a proof. No other goal sees them.
#pragma once

#include <cstddef>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "hints/cost/relations.hpp"
#include "hints/definitions.hpp"
#include "theory/theory.hpp"

namespace b17::goals {

class CostHints {
 public:
  // With `doubts_invariants`, the verifier may withdraw any invariant later.
  CostHints(Theory& theory, Definitions& definitions, bool doubts_invariants)
      : theory_(theory), definitions_(definitions), doubts_invariants_(doubts_invariants) {}

  void restate_goals();
  void restate_parts();

 private:
  class Search;  // search.hpp

  // What a fact offers to the search.
  struct Reading {
    std::vector<Relation> relations;
    Formulas bit_lengths;
    Formulas products;
  };
  // What lies below a term.
  struct Traits {
    bool is_about_cost = false;
    bool has_product = false;
    smt::Expr newest_constant{};  // or 0
    smt::Expr newest_count{};     // likewise
  };

  Traits traits(Formula term);
  void classify_new_terms();
  void find_cost_functions();
  void linearise_definitions();
  const Reading& reading(Formula fact);
  Formula linearised(Formula formula);
  Formula linear_term(Formula term);
  Formula restated(smt::Expr written, const Goal& goal);

  Theory& theory_;
  Definitions& definitions_;
  bool doubts_invariants_;
  bool is_needed_ = false;
  std::unordered_set<smt::FunctionId> counts_;
  std::unordered_set<smt::FunctionId> cost_functions_;
  std::vector<Traits> traits_;  // by Expr
  std::unordered_map<smt::Expr, Reading> readings_;
  std::unordered_map<smt::Expr, Formula> linearised_;
  std::unordered_map<smt::Expr, Formula> linear_terms_;
};

}  // namespace b17::goals
