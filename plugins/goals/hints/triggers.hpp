// Lets a program's quantifier fire where a solver's own triggers would not: on any element of a
// sequence that it reads at `2 * i + 1` or `n - 1 - i`, or whose members it ranges over.
//
// Only a quantifier that is assumed needs this, so a formula is rewritten by polarity. What is
// added follows from the quantifier, once each marker is read as true.
#pragma once

#include <array>
#include <map>
#include <unordered_map>

#include "hints/reads.hpp"

namespace b17::goals {

class Triggers {
 public:
  explicit Triggers(Theory& theory) : theory_(theory) {}

  // Each gives an equivalent formula: for a fact or an axiom, and for a goal.
  Formula assumed(Formula fact) { return rewrite(fact, true); }
  Formula claimed(Formula claim) { return rewrite(claim, false); }

 private:
  Formula rewrite(Formula formula, bool is_assumed);
  Formula rewrite_parts(Formula formula, bool is_assumed);
  Formula rewrite_quantifier(Formula formula, bool is_assumed);
  Formula consequences(const Formulas& binders, Formula body);
  Formula solved_instance(const Formulas& binders, Formula body);

  struct Marker {
    Formula term;     // it holds the binder, and stands in a trigger
    Formula placing;  // makes one for each element that is read
    Formula closing;  // says that the body's own reads make no new one
  };
  Marker mark(const StridedReads& reads, Formula binder, Formula spare);
  Formula on_reads(Formula sequence, const Formulas& indexes, Formula body);
  Formula block_of(Formula index, Formula start, const Integer& stride);

  Theory& theory_;
  std::array<std::unordered_map<smt::Expr, Formula>, 2> rewritten_;  // by polarity
  std::map<Integer, Symbol> blocks_;                                 // by stride
};

}  // namespace b17::goals
