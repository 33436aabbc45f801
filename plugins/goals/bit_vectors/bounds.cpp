#include "bit_vectors/bounds.hpp"

#include <algorithm>
#include <functional>

namespace b17::goals::bit_vectors {
namespace {

// A bound passes along this many comparisons, whatever their order.
constexpr int kBoundingPasses = 3;
constexpr int kMostLevelsBounded = 4;

using End = std::optional<Integer>;

template <typename Combine>
End both(const End& left, const End& right, Combine combine) {
  return left && right ? End(combine(*left, *right)) : std::nullopt;
}

// Of factors that are small enough, since a chain of squares would grow without end.
Bounds::Interval product_of(const Bounds::Interval& a, const Bounds::Interval& b) {
  constexpr std::size_t kWidestFactor = 128;
  for (const End& end : {a.low, a.high, b.low, b.high}) {
    if (!end || end->bit_width() > kWidestFactor) return {};
  }
  const auto [low, high] =
      std::ranges::minmax({*a.low * *b.low, *a.low * *b.high, *a.high * *b.low, *a.high * *b.high});
  return {low, high};
}

void narrow(Bounds::Interval& interval, const Bounds::Interval& by) {
  if (by.low && (!interval.low || *interval.low < *by.low)) interval.low = by.low;
  if (by.high && (!interval.high || *by.high < *interval.high)) interval.high = by.high;
}

}  // namespace

Bounds::Bounds(const Formulas& facts, const IntegerFunctions& functions) : functions_(functions) {
  for (int pass = 0; pass < kBoundingPasses; ++pass) {
    for (const Formula fact : facts) learn(fact);
  }
}

void Bounds::learn(Formula fact) {
  using enum smt::Op;
  const bool truth = fact.op() != Not;
  const Formula core = truth ? fact : !fact;
  if (!is_one_of(core.op(), Less, LessEqual, Equal)) return;
  const Formulas sides = core.operands();
  if (sides[0].sort() != smt::kInt) return;
  if (core.op() != Equal) {
    const Integer gap = (core.op() == Less) == truth ? 1 : 0;
    order(sides[truth ? 0 : 1], gap, sides[truth ? 1 : 0]);
  } else if (truth) {
    order(sides[0], 0, sides[1]);
    order(sides[1], 0, sides[0]);
  }
}

void Bounds::order(Formula lower, const Integer& gap, Formula upper) {
  const End least = both(of(lower).low, gap, std::plus());
  const End most = both(of(upper).high, gap, std::minus());
  if (upper.op() != smt::Op::Number) narrow(stated_[upper], {.low = least});
  if (lower.op() != smt::Op::Number) narrow(stated_[lower], {.high = most});
}

Bounds::Interval Bounds::of(Formula term, int depth) const {
  if (term.op() == smt::Op::Number) {
    return {term.store().number_of(term), term.store().number_of(term)};
  }
  Interval interval = depth < kMostLevelsBounded ? by_operands(term, depth + 1) : Interval{};
  if (const auto known = stated_.find(term); known != stated_.end())
    narrow(interval, known->second);
  return interval;
}

Bounds::Interval Bounds::by_operands(Formula term, int depth) const {
  using enum smt::Op;
  if (const auto* function = integer_function(functions_, term)) {
    if (function->is_bit_operation()) return {function->format.min(), function->format.max()};
  }
  if (!is_one_of(term.op(), Add, Subtract, Multiply, Div, Mod, Ite)) return {};
  const Formulas operands = term.operands();
  const Interval a = of(operands[operands.size() - 2], depth);
  const Interval b = of(operands.back(), depth);
  if (term.op() == Add) return {both(a.low, b.low, std::plus()), both(a.high, b.high, std::plus())};
  if (term.op() == Subtract) {
    return {both(a.low, b.high, std::minus()), both(a.high, b.low, std::minus())};
  }
  if (term.op() == Div)
    return {both(a.low, b.low, floor_divide), both(a.high, b.low, floor_divide)};
  if (term.op() == Mod) return {0, both(b.low, 1, std::minus())};
  if (term.op() == Multiply) return product_of(a, b);
  return {both(a.low, b.low, std::ranges::min), both(a.high, b.high, std::ranges::max)};
}

}  // namespace b17::goals::bit_vectors
