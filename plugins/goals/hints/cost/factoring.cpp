#include "hints/cost/factoring.hpp"

#include <algorithm>
#include <cstdint>
#include <tuple>

namespace b17::goals {
namespace {

// Of the lemmas for the less likely proofs. Only the costly encoding has more.
constexpr std::size_t kMostOtherProducts = 90;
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
  for (const Polynomial& polynomial : polynomials) peel(polynomial);
  if (!theory_.encoding().costly_laws) most_ = std::max(multiplied_.size(), kMostOtherProducts);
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
  most_ = kMostProducts;
}

// The likeliest proof takes out the factor that most terms share, and goes on with what is left.
// Such a factor is often at least 1, and then also pays for the terms that lack it.
void Factoring::peel(const Polynomial& whole) {
  if (whole.degree() < 2 || is_full() || !peeled_.insert(whole.from_degree(1)).second) return;
  std::vector<Split> splits;
  for (const smt::Expr atom : whole.from_degree(whole.degree()).atoms()) {
    if (has_sign(whole.divided_by(atom).first, 1)) splits.push_back(split_at(atom, whole));
  }
  // As in `25 * largest - size(x) * n`.
  for (const smt::Expr atom : splits.empty() ? whole.atoms() : smt::Exprs()) {
    if (whole.coefficient({atom}).sign() > 0) splits.push_back(split_at(atom, whole));
  }
  std::ranges::stable_sort(splits, {}, [](const Split& split) {
    return std::tuple(split.rest.from_degree(2).terms().size(), split.rest.terms().size(),
                      split.merged.size());
  });
  splits.resize(std::min<std::size_t>(splits.size(), theory_.encoding().laws ? 2 : 1));
  for (const auto& [atom, cofactor, rest, merged] : splits) {
    for (const auto& [other, theirs] : merged) {
      compare(atom, other, theirs);
      peel(-theirs);
    }
    factor_out(atom, cofactor);
    multiply(Polynomial::of(atom) - Integer(1), cofactor);
    peel(cofactor);
    peel(cofactor + rest);
  }
  // A factor that only the costliest terms have can only go by being bounded by a number.
  for (const smt::Expr atom : whole.from_degree(whole.degree()).atoms()) {
    const auto [cofactor, rest] = whole.divided_by(atom);
    if (has_sign(cofactor, 1)) continue;
    for (const Polynomial& slack : limits_(atom)) {
      if (slack.coefficient({atom}) != -1) continue;
      multiply(slack, -cofactor);
      peel(cofactor * slack.coefficient({}) + rest);
    }
  }
}

Factoring::Split Factoring::split_at(smt::Expr atom, const Polynomial& whole) const {
  Split split{atom};
  std::tie(split.cofactor, split.rest) = whole.divided_by(atom);
  const Polynomial own = split.cofactor;
  // An atom that only stands alone is merged only if it is much like this one.
  for (const int wanted : {3, 2, 1}) {
    for (const smt::Expr other : split.rest.atoms()) {
      const auto [theirs, left_over] = split.rest.divided_by(other);
      if (likeness(atom, other, own) != wanted || (wanted == 1 && !has_sign(theirs, -1))) continue;
      split.merged.emplace_back(other, theirs);
      split.cofactor = split.cofactor + theirs;
      split.rest = left_over;
    }
  }
  return split;
}

// How likely the atom is to bound the other: 3 for two applications of one function, 2 for the size
// of an element, and 0 for one that belongs with the cofactor.
int Factoring::likeness(smt::Expr atom, smt::Expr other, const Polynomial& cofactor) const {
  const smt::Formulas& store = theory_.store();
  const auto is_like_other = [&](smt::Expr one) {
    return one == other || (store.op(one) == smt::Op::Apply && store.op(other) == smt::Op::Apply &&
                            store.node(one).first == store.node(other).first);
  };
  if (is_like_other(atom)) return 3;
  const bool are_logarithms =
      meaning(atom) == Builtin::BitLength || meaning(other) == Builtin::BitLength;
  if (are_logarithms || std::ranges::any_of(cofactor.atoms(), is_like_other)) return 0;
  if (meaning(other) != Builtin::ValueSize) return 1;
  const smt::Expr measured = store.operands(other).front();
  return meaning(atom) != Builtin::Length && meaning(measured) == Builtin::Element ? 2 : 1;
}

// What it costs to read `other * cofactor` as `kept * cofactor`.
void Factoring::compare(smt::Expr kept, smt::Expr other, const Polynomial& cofactor) {
  const Polynomial gap = Polynomial::of(kept) - Polynomial::of(other);
  const Polynomial weight = -cofactor.from_degree(1).primitive();
  for (const std::int64_t floor : {0, 1, -1}) multiply(gap - Integer(floor), weight);
  if (cofactor.coefficient({}).sign() > 0) multiply(gap, -cofactor);
  if (theory_.encoding().costly_laws) multiply(gap - Integer(2), weight);
}

void Factoring::want(const Polynomial& polynomial) {
  const Polynomial varying = polynomial.from_degree(1).primitive();
  if (varying.degree() >= 2 && seen_.insert(varying).second) wanted_.push_back(varying);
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
  if (theory_.encoding().costly_laws) floors.insert(floors.end(), {2, -2, 3, 4});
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
    compare(kept, other, theirs);
    if (is_square) multiply(gap, gap - Integer(1));
    if (is_square) multiply(gap, gap + Integer(1));
    want(-theirs);
    factor_out(kept, cofactor + theirs);
  }
}

// A logarithm is seldom bounded by anything but another.
bool Factoring::may_merge(smt::Expr kept, smt::Expr other) const {
  const auto is_logarithm = [&](smt::Expr atom) { return meaning(atom) == Builtin::BitLength; };
  return is_logarithm(kept) == is_logarithm(other) ||
         (is_logarithm(other) && theory_.encoding().laws);
}

}  // namespace b17::goals
