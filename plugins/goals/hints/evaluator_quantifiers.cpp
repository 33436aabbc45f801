// Quantifiers over integers that their guards bound, decided by trying every value.
#include <algorithm>

#include "hints/evaluator.hpp"

namespace b17::goals {
namespace {

using smt::Op;

// Each binder is a level of recursion, and a shared conjunction may be huge as a tree.
constexpr std::size_t kMaxBinders = 8;
constexpr std::size_t kMaxGuards = 64;

// It adds the conjunctions too, which bound nothing.
void add_conjuncts(Formula formula, Formulas& conjuncts) {
  if (conjuncts.size() >= kMaxGuards) return;
  conjuncts.push_back(formula);
  if (formula.op() != Op::And) return;
  for (const Formula operand : formula.operands()) add_conjuncts(operand, conjuncts);
}

}  // namespace

// A guard is a conjunct without which the body can't decide the quantifier.
Evaluator::Result Evaluator::quantify(Formula term) {
  const smt::Quantifier parts = term.store().quantifier(term);
  if (parts.variables.size() > kMaxBinders || !spend(bindings_.size())) return std::nullopt;
  Formulas variables;
  for (const smt::Expr variable : parts.variables) variables.push_back(term.with(variable));
  const Formula body = term.with(parts.body);
  const bool is_exists = term.op() == Op::Exists;

  Formulas guards;
  if (is_exists) add_conjuncts(body, guards);
  for (Formula rest = body; !is_exists && rest.op() == Op::Implies; rest = rest.operands().back()) {
    add_conjuncts(rest.operands().front(), guards);
  }
  // An outer variable that one of these hides must not be read in its place.
  Bindings outer = bindings_;
  std::erase_if(bindings_, [&](const auto& binding) {
    return std::ranges::any_of(variables, [&](smt::Expr own) { return own == binding.first; });
  });
  depth_ += variables.size();
  Result value =
      spend(guards.size()) ? search(variables, 0, guards, body, is_exists) : std::nullopt;
  depth_ -= variables.size();
  bindings_ = std::move(outer);
  return value;
}

Evaluator::Result Evaluator::search(const Formulas& variables, std::size_t next,
                                    const Formulas& guards, Formula body, bool decisive) {
  if (next == variables.size()) return evaluate(body);
  const Formula variable = variables[next];
  if (variable.sort() != smt::kInt) return std::nullopt;
  const auto [low, high] = bounds_of(variable, guards, variables.size() - next - 1);
  if (!low || !high) return std::nullopt;
  for (Integer point = *low; point <= *high; point = point + 1) {
    bindings_.emplace_back(variable, Closed(point));
    Result value = spend(1) ? search(variables, next + 1, guards, body, decisive) : std::nullopt;
    bindings_.pop_back();
    if (!value || value->truth() == decisive) return value;
  }
  return Closed::of(!decisive);
}

// A bound may run through up to `links` variables that have no value yet, as in i < j < n.
Evaluator::Bounds Evaluator::bounds_of(Formula variable, const Formulas& guards,
                                       std::size_t links) {
  const auto range_of = [&](Formula other) -> Bounds {
    if (const Result value = evaluate(other)) return {value->number(), value->number()};
    const bool follows = links > 0 && other.op() == Op::Bound && spend(guards.size());
    return follows ? bounds_of(other, guards, links - 1) : Bounds{};
  };
  // The range of a binder's type comes first, and a written one is likely to be narrower.
  const auto is_open = [&](const std::optional<Integer>& bound) {
    return !bound || theory_.encoding().is_b17_2;
  };
  Bounds bounds;
  for (const Formula guard : guards) {
    if (guard.op() != Op::Less && guard.op() != Op::LessEqual) continue;
    const Formulas sides = guard.operands();
    const Integer gap = guard.op() == Op::Less ? 1 : 0;
    if (sides.back().is(variable) && is_open(bounds.low)) {
      if (const auto low = range_of(sides.front()).low) {
        bounds.low = std::max(*low + gap, bounds.low.value_or(*low));
      }
    } else if (sides.front().is(variable) && is_open(bounds.high)) {
      if (const auto high = range_of(sides.back()).high) {
        bounds.high = std::min(*high - gap, bounds.high.value_or(*high));
      }
    }
  }
  return bounds;
}

}  // namespace b17::goals
