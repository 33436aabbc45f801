#include "program/offsets.hpp"

#include <algorithm>
#include <utility>

namespace b17::goals {

using smt::Op;

Offsets::Range Offsets::range_of(Formula value) const {
  if (const auto known = ranges_.find(value); known != ranges_.end()) return known->second;
  const smt::Formulas& store = value.store();
  if (value.op() == Op::Number) {
    const Integer number = store.number_of(value);
    return {value.number(0), number, number};
  }
  if (value.op() != Op::Add && value.op() != Op::Subtract) return {value};
  Formula varying = value.with(store.operands(value)[0]);
  Formula fixed = value.with(store.operands(value)[1]);
  if (value.op() == Op::Add && varying.op() == Op::Number) std::swap(varying, fixed);
  if (fixed.op() != Op::Number) return {value};
  const Integer step = value.op() == Op::Add ? store.number_of(fixed) : -store.number_of(fixed);
  const Range before = range_of(varying);
  return {before.base, before.low + step, before.high + step};
}

void Offsets::define(Formula constant, Formula value) {
  if (constant.sort() != smt::kInt) return;
  const Range range = range_of(value);
  // A base is a constant or 0, so that restating it brings in no term that could fire a trigger.
  if (range.base.store().operands(range.base).empty()) ranges_.emplace(constant, range);
}

Formula Offsets::merge(Formula constant, const Formulas& values) {
  if (constant.sort() != smt::kInt) return {};
  Range hull = range_of(values.front());
  for (const Formula value : values) {
    const Range range = range_of(value);
    if (!range.base.is(hull.base)) return {};
    hull = {hull.base, std::min(hull.low, range.low), std::max(hull.high, range.high)};
  }
  ranges_.emplace(constant, hull);
  return hull.base + constant.number(hull.low) <= constant &&
         constant <= hull.base + constant.number(hull.high);
}

std::optional<std::pair<Integer, Integer>> Offsets::between_numbers(Formula value) const {
  const Range range = range_of(value);
  if (range.base.op() != Op::Number) return std::nullopt;
  return std::pair(range.low, range.high);
}

}  // namespace b17::goals
