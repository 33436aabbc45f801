// From the residuals to lemmas.
#include <algorithm>
#include <ranges>

#include "hints/cost/search.hpp"

namespace b17::goals {

Formula CostHints::Search::lemmas() && {
  for (const Relation& wanted : owner_.reading(claim_).relations) {
    follow(slack(wanted));
    if (wanted.is_equation) follow(-slack(wanted));
  }
  while (!pending_.empty() && visits_ < kMostVisits && residuals_.size() < kMostResiduals) {
    const Polynomial next = std::move(pending_.back());
    pending_.pop_back();
    eliminate(next);
  }
  use_other_bounds();
  multiply();
  compare_bit_lengths();
  return theory_.all_of(lemmas_.all());
}

std::vector<Polynomial> CostHints::Search::limits_of(smt::Expr atom) {
  std::vector<Polynomial> slacks;
  if (meaning_of(theory_, term(atom)) == Builtin::BitLength) {
    std::set<std::int64_t> widths = widths_;
    if (theory_.encoding().laws) widths.insert({kWord - 1, kWord});
    for (const std::int64_t width : widths) slacks.push_back(Integer(width) - Polynomial::of(atom));
  }
  for (const Relation& limit : limits_) {
    const Polynomial room = slack(limit);
    if (room.atoms() == smt::Exprs{atom} && room.degree() == 1) slacks.push_back(room);
  }
  return slacks;
}

// `a / b` is known by `b * (a / b)`, so a bound that is a quotient is multiplied by its divisor.
void CostHints::Search::divide(Formula quotient, Factoring& factoring) {
  const Formulas sides = quotient.operands();
  lemmas_.add(theory_.quotient_between(sides[0], sides[1]));
  expansion_.of(theory_.linear_product(sides[1], quotient));
  const Polynomial divisor = expansion_.of(sides[1]);
  for (const Polynomial& residual : residuals_) {
    if (residual.degree() > 1 || residual.coefficient({quotient}).sign() <= 0) continue;
    for (const std::int64_t gap : {0, 1, 2}) factoring.multiply(divisor, -residual - Integer(gap));
  }
}

void CostHints::Search::multiply() {
  Factoring factoring(theory_, lemmas_, [this](smt::Expr atom) { return limits_of(atom); });
  const auto written = expansion_.products();
  for (const Formula atom : Formulas(expansion_.atoms())) {
    if (meaning_of(theory_, atom) == Builtin::Quotient) divide(atom, factoring);
  }
  for (const auto& [gap, cofactor] : chosen_) factoring.multiply(gap, cofactor);
  std::ranges::stable_sort(residuals_, {}, [](const Polynomial& residual) {
    return std::pair(residual.degree(), residual.from_degree(2).terms().size());
  });
  factoring.bound_below(residuals_);
  for (const auto& [left, right] : written) {
    if (left.terms().size() + right.terms().size() > 2) factoring.multiply(left, right);
  }
  // The program's own products are tied in, such as the end of a range or the claim of a lemma.
  if (written.empty()) return;
  for (const Formula product : other_products_ | std::views::take(kMostOtherFacts)) {
    expansion_.of(product);
  }
}

// Halving, and the longest step that a division or a shift by a literal takes.
std::set<std::int64_t> CostHints::Search::shifts_met() const {
  std::int64_t longest = 1;
  for (const Formula atom : expansion_.atoms()) {
    const Formula step = atom.op() == smt::Op::Ite ? atom.operands()[1] : atom;
    const bool is_shift =
        meaning_of(theory_, step) == Builtin::BitOperation &&
        theory_.bits().function(step.function()).operation >= BitOperation::ShiftLeft;
    if (step.op() != smt::Op::Div && !is_shift) continue;
    const Formula last = step.operands().back();
    if (last.op() != smt::Op::Number) continue;
    const Integer by = theory_.store().number_of(last);
    const Integer bits = is_shift ? by : Integer(static_cast<std::int64_t>(by.bit_width()) - 1);
    if (bits <= kWord) longest = std::max(longest, bits.to_i64());
  }
  return {0, 1, longest};
}

// Those that the search met come first, and then the newest.
void CostHints::Search::compare_bit_lengths() {
  Formulas candidates = owner_.reading(claim_).bit_lengths;
  for (const Formula atom : Formulas(expansion_.atoms())) {
    const Formulas& inside = owner_.reading(atom).bit_lengths;
    candidates.insert(candidates.end(), inside.begin(), inside.end());
  }
  if (candidates.empty() && bit_lengths_.empty()) return;
  const std::size_t met = candidates.size();
  candidates.insert(candidates.end(), bit_lengths_.begin(), bit_lengths_.end());
  Formulas arguments;
  const auto add = [&](Formula argument) {
    if (std::ranges::none_of(arguments, [&](Formula other) { return other.is(argument); })) {
      arguments.push_back(argument);
    }
  };
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    if (arguments.size() >= (i < met ? kMostBitLengths : kMostBitLengths / 2)) continue;
    const Formula argument = candidates[i].operands().front();
    add(argument);
    if (!is_product(theory_, argument)) continue;
    const Formulas factors = argument.operands();
    expansion_.of(theory_.linear_product(factors[0], factors[1]));
    lemmas_.add(theory_.bits_of_product(argument, factors[0], factors[1]));
    std::ranges::for_each(factors, add);
  }
  const std::set<std::int64_t> shifts = shifts_met();
  for (const Formula low : arguments) {
    for (const std::int64_t width : widths_) lemmas_.add(theory_.fits_width(low, width));
    for (const Formula high : arguments) {
      if (low.is(high)) continue;
      for (const std::int64_t shift : shifts) lemmas_.add(theory_.shifted_bits(low, high, shift));
    }
  }
}

}  // namespace b17::goals
