// Finds the lemmas for one claim. It follows `steps` back along the path, through each charge and
// invariant, until what is left to show is a polynomial in the program's own quantities: a
// *residual*. After a pass of a loop that is mostly linear, and needs nothing more.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "hints/cost/cost_hints.hpp"
#include "hints/cost/factoring.hpp"

namespace b17::goals {

class CostHints::Search {
 public:
  Search(CostHints& owner, Formula claim, const Goal& goal);

  Formula lemmas() &&;

 private:
  // Each branch that a path took can double the work. Past these, less is tried.
  static constexpr std::size_t kMostVisits = 2000;
  static constexpr std::size_t kMostAlike = 3;
  static constexpr std::size_t kMostResiduals = 24;
  static constexpr std::size_t kMostOtherFacts = 8;
  static constexpr std::size_t kMostBitLengths = 10;
  static constexpr std::size_t kMostWidths = 4;
  static constexpr std::int64_t kWord = 64;

  Formula term(smt::Expr atom) const { return claim_.with(atom); }
  Polynomial slack(const Relation& relation) {
    return expansion_.of(relation.high) - expansion_.of(relation.low);
  }

  // search_facts.cpp
  void read(const Fact& fact);
  bool is_likely(const Fact& fact) const;
  bool orient(const Relation& equation, Fact::Source source);
  void note_limit(const Relation& relation, bool is_required);

  // search_residuals.cpp
  bool is_open(Formula atom);
  void follow(const Polynomial& polynomial);
  static std::optional<Polynomial> cancel(const Polynomial& wanted, const Polynomial& known,
                                          smt::Expr atom, bool is_equation);
  void finish(const Polynomial& residual);
  void eliminate(const Polynomial& wanted);
  bool use_other_facts(const Polynomial& wanted);
  smt::Exprs sizes_of_sequences_in(const Polynomial& residual) const;
  void use_extremes(Polynomial wanted);
  void use_other_bounds();

  // search_lemmas.cpp
  std::vector<Polynomial> limits_of(smt::Expr atom);
  void divide(Formula quotient, Factoring& factoring);
  void multiply();
  std::set<std::int64_t> shifts_met() const;
  void compare_bit_lengths();

  CostHints& owner_;
  Theory& theory_;
  Formula claim_;
  bool is_guess_;
  Lemmas lemmas_;
  Expansion expansion_;

  // What the path says, the newest first.
  std::map<smt::Expr, std::vector<Relation>> about_counts_;  // by the newest count in each
  std::map<smt::Expr, std::vector<Relation>> less_likely_;   // likewise
  std::vector<Relation> nonlinear_;
  std::vector<Relation> limits_;   // comparisons with a literal
  std::set<std::int64_t> widths_;  // of the upper limits in the `requires`
  Formulas bit_lengths_;
  Formulas other_products_;

  std::vector<Polynomial> pending_;
  std::set<Polynomial> seen_;
  std::map<Polynomial, std::size_t> alike_;  // how many have differed in their linear terms alone
  std::vector<Polynomial> residuals_;
  // A choice less one of its arms, and the choice's cofactor.
  std::vector<std::pair<Polynomial, Polynomial>> chosen_;
  std::size_t visits_ = 0;
};

}  // namespace b17::goals
