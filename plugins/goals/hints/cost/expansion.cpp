#include "hints/cost/expansion.hpp"

#include <algorithm>

#include "b17/kit/nonlinear.hpp"
#include "theory/terms.hpp"

namespace b17::goals {
namespace {

using smt::Op;

// Past these a term is an atom.
constexpr std::size_t kDeepestExpansion = 100;
constexpr std::size_t kMostExpandedTerms = 48;
constexpr std::size_t kHighestDegree = 4;
constexpr std::size_t kMostExpansions = 4000;

// A mere choice, such as a maximum, is better known by its name, unless it is one of two numbers.
bool is_worth_unfolding(const Theory& theory, Formula body) {
  const auto is_number = [](Formula arm) { return arm.op() == Op::Number; };
  if (body.op() != Op::Ite || std::ranges::count_if(body.operands(), is_number) == 2) return true;
  return std::ranges::any_of(parts_of(body, false), [&](Formula part) {
    return is_product(theory, part) || meaning_of(theory, part) == Builtin::BitLength;
  });
}

}  // namespace

Builtin meaning_of(const Theory& theory, Formula term) {
  return term.op() == Op::Apply ? theory.meaning(term.function()) : Builtin::None;
}

bool is_product(const Theory& theory, Formula term) {
  return smt::is_nonlinear_product(term.store(), term) ||
         meaning_of(theory, term) == Builtin::Product;
}

Expansion::Expanded Expansion::expand(Formula term) {
  if (term.op() == Op::Number) return {term.store().number_of(term)};
  // Until it is done it is an atom, which ends a cycle of rewrites.
  const auto [known, is_new] = done_.try_emplace(term, Expanded{Polynomial::of(term)});
  if (!is_new || depth_ == kDeepestExpansion || done_.size() > kMostExpansions) {
    return known->second;
  }
  const bool is_arithmetic =
      is_one_of(term.op(), Op::Add, Op::Subtract, Op::Negate, Op::Multiply) ||
      is_product(theory_, term);
  ++depth_;
  const Expanded result = is_arithmetic ? operation(term) : atom(term);
  --depth_;
  return done_[term] = result;
}

Expansion::Expanded Expansion::operation(Formula term) {
  const Formulas operands = term.operands();
  const Expanded left = operands.size() == 2 ? expand(operands.front()) : Expanded();
  const Expanded right = expand(operands.back());
  const Polynomial value = combine(term.op(), left.value, right.value);
  if (value.terms().size() > kMostExpandedTerms || value.degree() > kHighestDegree) {
    return {Polynomial::of(term)};
  }
  if (is_product(theory_, term)) {
    const auto holds = [&](Formula written, const Expanded& read) {
      return read.is_rewritten ? equal(written, theory_.value_of(read.value)) : theory_.truth(true);
    };
    const Formula sum = theory_.value_of(value);
    if (!sum.is(term)) {
      lemmas_.add(implies(holds(operands[0], left) && holds(operands[1], right), equal(term, sum)));
    }
    products_.emplace_back(left.value, right.value);
  }
  return {value, left.is_rewritten || right.is_rewritten};
}

Expansion::Expanded Expansion::atom(Formula term) {
  const auto given = values_.find(term);
  Formula value = given != values_.end() ? given->second : Formula();
  // A bound may have a name.
  const FunctionDefinition* named = definitions_.of(term);
  if (named != nullptr && truths_.contains(named->domain) && !value.exists()) {
    value = is_worth_unfolding(theory_, named->body) ? definitions_.unfolded(term) : Formula();
  }
  if (value.exists()) return {expand(value).value, true};
  atoms_.push_back(term);
  if (meaning_of(theory_, term) != Builtin::BitLength) return {Polynomial::of(term)};
  const Polynomial argument = of(term.operands().front());
  const Formula first = bit_lengths_.try_emplace(argument, term).first->second;
  return {Polynomial::of(first), !first.is(term)};
}

}  // namespace b17::goals
