#include "hints/cost/factoring.hpp"

#include <algorithm>
#include <cstdint>

namespace b17::goals {
namespace {

constexpr std::size_t kMostPlainProducts = 100;
constexpr std::size_t kMostProducts = 250;
// How many other atoms may be merged into one.
constexpr std::size_t kMostMerges = 3;

bool has_sign(const Polynomial& polynomial, int sign) {
  return std::ranges::any_of(polynomial.terms(), [&](const auto& term) {
    return !term.first.empty() && term.second.sign() == sign;
  });
}

bool mentions(const Polynomial& polynomial, smt::Expr atom) {
  return std::ranges::binary_search(polynomial.atoms(), atom);
}

}  // namespace

void Factoring::bound_below(const std::vector<Polynomial>& polynomials) {
  for (const Polynomial& polynomial : polynomials) want(polynomial);
  std::size_t factored = 0;
  const auto factor_new_ones = [&] {
    while (factored < wanted_.size() && !is_full())
      factor_out_each(Polynomial(wanted_[factored++]));
  };
  factor_new_ones();
  for (std::size_t merges = 1; merges <= kMostMerges; ++merges) {
    for (std::size_t next = 0; next < wanted_.size() && !is_full(); ++next) {
      const Polynomial whole = wanted_[next];
      for (const smt::Expr atom : whole.from_degree(2).atoms()) {
        const auto [cofactor, rest] = whole.divided_by(atom);
        if (has_sign(cofactor, 1)) merge_into(atom, cofactor, rest, merges);
      }
      factor_new_ones();
    }
  }
}

void Factoring::want(const Polynomial& polynomial) {
  const Polynomial varying = polynomial.from_degree(1).primitive();
  if (varying.degree() >= 2 && seen_.insert(varying).second) wanted_.push_back(varying);
}

bool Factoring::is_full() const {
  return multiplied_.size() >= (theory_.encoding().laws ? kMostProducts : kMostPlainProducts);
}

void Factoring::multiply(const Polynomial& left, const Polynomial& right) {
  if (left.degree() == 0 || right.degree() == 0 || is_full()) return;
  if (multiplied_.emplace(std::min(left, right), std::max(left, right)).second) {
    lemmas_.add(theory_.sign_of_product(left, right));
  }
}

void Factoring::factor_out_each(const Polynomial& whole) {
  for (const smt::Expr atom : whole.from_degree(2).atoms()) {
    const auto [cofactor, rest] = whole.divided_by(atom);
    factor_out(atom, cofactor);
    if (whole.degree() > 2 && has_sign(cofactor, 1)) want(rest);
    const Polynomial varying = cofactor.from_degree(1).primitive();
    for (const Polynomial& slack : limits_(atom)) {
      const Integer side = slack.coefficient({atom});
      if (has_sign(varying, side.sign())) multiply(slack, varying * side);
    }
  }
}

// The product is at least d times the atom if the cofactor is at least d. The d that matters most
// is the one that makes up for the cofactor's own constant.
void Factoring::factor_out(smt::Expr atom, const Polynomial& cofactor) {
  const Polynomial varying = cofactor.from_degree(1);
  if (varying.degree() == 0) return;
  std::vector<Integer> floors{0, -floor_divide(cofactor.coefficient({}), varying.content())};
  if (has_sign(varying, 1)) floors.emplace_back(1);
  floors.emplace_back(-1);
  if (has_sign(varying, 1) && has_sign(varying, -1)) floors.emplace_back(2);
  if (theory_.encoding().laws) floors.insert(floors.end(), {2, -2, 3, 4});
  for (const Integer& floor : floors) multiply(Polynomial::of(atom), varying.primitive() - floor);
  want(varying);
}

// `a * p - b * q` is `(a - b) * q + a * (p - q)`. So a product in which both factors have changed
// is compared one factor at a time, and merge sort's halves are measured by the whole's logarithm.
void Factoring::merge_into(smt::Expr kept, const Polynomial& cofactor, const Polynomial& rest,
                           std::size_t merges) {
  for (const smt::Expr other : rest.from_degree(2).atoms()) {
    const auto [theirs, left_over] = rest.divided_by(other);
    const bool is_square = mentions(cofactor, kept) && mentions(theirs, other);
    if (is_full() || !may_merge(kept, other) || !(is_square || has_sign(theirs, -1))) continue;
    if (merges > 1) {
      merge_into(kept, cofactor + theirs, left_over, merges - 1);
      continue;
    }
    const Polynomial gap = Polynomial::of(kept) - Polynomial::of(other);
    const Polynomial weight = -theirs.from_degree(1).primitive();
    for (const std::int64_t floor : {0, 1, -1}) multiply(gap - Integer(floor), weight);
    if (theirs.coefficient({}).sign() > 0) multiply(gap, -theirs);
    if (theory_.encoding().laws) multiply(gap - Integer(2), weight);
    if (is_square) multiply(gap, gap - Integer(1));
    if (is_square) multiply(gap, gap + Integer(1));
    want(weight);
    factor_out(kept, cofactor + theirs);
  }
}

// A logarithm is seldom bounded by anything but another.
bool Factoring::may_merge(smt::Expr kept, smt::Expr other) const {
  const auto is_logarithm = [&](smt::Expr atom) {
    return meaning_of(theory_, {theory_.store(), atom}) == Builtin::BitLength;
  };
  return is_logarithm(kept) == is_logarithm(other) ||
         (is_logarithm(other) && theory_.encoding().laws);
}

}  // namespace b17::goals
