// The products of two inequalities that could show a polynomial not to be negative.
//
// `n * m - i * m - j` is `m * (n - i) - j`, so it helps to know that `m * (n - i - 1)` is not
// negative if neither factor is. Whether they are is left to the solver.
#pragma once

#include <cstddef>
#include <functional>
#include <set>
#include <utility>
#include <vector>

#include "hints/cost/expansion.hpp"

namespace b17::goals {

class Factoring {
 public:
  // Gives the linear polynomials in an atom that may be known not to be negative, as `64 - atom`.
  using Limits = std::function<std::vector<Polynomial>(smt::Expr)>;

  Factoring(Theory& theory, Lemmas& lemmas, Limits limits)
      : theory_(theory), lemmas_(lemmas), limits_(std::move(limits)) {}

  // The likeliest lemmas come first, and there is a limit to them.
  void bound_below(const std::vector<Polynomial>& polynomials);
  void multiply(const Polynomial& left, const Polynomial& right);

 private:
  static constexpr std::size_t kMostProducts = 250;

  // A polynomial as `atom * cofactor + rest`, once the atoms that it may bound are read as it.
  struct Split {
    smt::Expr atom{};
    Polynomial cofactor;
    Polynomial rest;
    std::vector<std::pair<smt::Expr, Polynomial>> merged;  // each with the cofactor that it had
  };
  void peel(const Polynomial& whole);
  Split split_at(smt::Expr atom, const Polynomial& whole) const;
  int likeness(smt::Expr atom, smt::Expr other, const Polynomial& cofactor) const;
  void compare(smt::Expr kept, smt::Expr other, const Polynomial& cofactor);
  Builtin meaning(smt::Expr atom) const { return meaning_of(theory_, {theory_.store(), atom}); }

  void factor_out_each(const Polynomial& whole);
  void factor_out(smt::Expr atom, const Polynomial& cofactor);
  void merge_into(smt::Expr kept, const Polynomial& cofactor, const Polynomial& rest,
                  std::size_t merges);
  bool may_merge(smt::Expr kept, smt::Expr other) const;
  void want(const Polynomial& polynomial);
  bool is_full() const { return multiplied_.size() >= most_; }

  Theory& theory_;
  Lemmas& lemmas_;
  Limits limits_;
  std::vector<Polynomial> wanted_;
  std::set<Polynomial> seen_;
  std::set<Polynomial> peeled_;
  std::size_t most_ = kMostProducts;  // of multiplied_
  std::set<std::pair<Polynomial, Polynomial>> multiplied_;
};

}  // namespace b17::goals
