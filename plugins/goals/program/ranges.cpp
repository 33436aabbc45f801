// The index of a `for` loop. No statement writes it, so where it lies is known without a goal.
#include <string>

#include "program/execution.hpp"

namespace b17::goals {

// Gives the end as it was written.
Formula Execution::enter_range(const ir::Range& range, Term loop) {
  const Formula from = path_.evaluate(range.from);
  const Formula written_to = path_.evaluate(range.to);
  const Formula to = range.is_closed ? written_to + 1 : written_to;
  const auto* first = range.from.as<ir::Number>();
  const bool is_in_order =
      first != nullptr && first->value <= 0 && range.to.as(ir::Op::Length) != nullptr;
  Formulas& values = path_.scope().values;
  values[range.first->slot] = from;
  values[range.index->slot] = from;
  if (is_in_order) {
    return values[range.end->slot] = to;
  }
  const Formula end = path_.define(*range.end, ite(from <= to, to, from), loop);
  path_.assume(from <= end && to <= end, Fact::Source::Definition, loop);
  return to;
}

// The index of a closed range ends past its type, so its type is never assumed.
void Execution::forget_index(const ir::Range& range, Term loop) {
  Formulas& values = path_.scope().values;
  const Formula index = theory_.constant(smt::kInt, std::string(range.index->name));
  values[range.index->slot] = index;
  path_.assume(values[range.first->slot] <= index && index <= values[range.end->slot],
               Fact::Source::Invariant, loop);
}

// In a pass the range is not empty, so it ends where it was written to.
void Execution::begin_pass_over(const ir::Range& range, Formula written_end, Term loop) {
  const Formulas& values = path_.scope().values;
  const Formula index = values[range.index->slot];
  const Formula end = values[range.end->slot];
  if (!end.is(written_end)) path_.assume(equal(end, written_end), Fact::Source::Condition, loop);
  if (range.element == nullptr) return;
  path_.assign(*range.element, theory_.element(values[range.sequence->slot], index), loop,
               path_.goal_count());
}

void Execution::advance_index(const ir::Range& range, Term loop) {
  path_.define(*range.index, path_.scope().values[range.index->slot] + 1, loop);
}

// Arithmetic shows this too, but as an equation it reaches the terms that the index stands in.
void Execution::leave_range(const ir::Range& range, Term loop) {
  const Formulas& values = path_.scope().values;
  path_.assume(equal(values[range.index->slot], values[range.end->slot]), Fact::Source::Condition,
               loop);
}

}  // namespace b17::goals
