// Writes through places. Values are immutable, so each gives the root a whole new one.
#include <fmt/format.h>

#include <ranges>

#include "program/execution.hpp"

namespace b17::goals {

Execution::Place Execution::read_place(Term term) {
  if (term.kind() == Kind::Variable) {
    return {.root = &module_.variable(term), .value = path_.evaluate(term, Mode::Runtime)};
  }
  Place place = read_place(term[1]);
  Step step{.term = term, .whole = place.value};
  if (term.kind() == Kind::Idx) {
    step.index = path_.evaluate(term[2], Mode::Runtime);
    definedness_.index(term, step.whole, step.index, path_.scope());
    place.value = theory_.element(step.whole, step.index);
  } else {
    definedness_.operation(term, {step.whole}, path_.scope());
    const Meaning& meaning = module_.meaning(term);
    place.value = step.whole.field(meaning.constructor, meaning.field);
  }
  place.steps.push_back(step);
  return place;
}

void Execution::write_place(const Place& place, Formula value, Term node,
                            std::uint32_t first_goal) {
  for (const Step& step : std::views::reverse(place.steps)) {
    const smt::SortId sort = step.whole.sort();
    if (step.index.exists()) {
      value = theory_.sequences(sort).update(step.whole, step.index, value);
      continue;
    }
    const Meaning& meaning = module_.meaning(step.term);
    Formulas fields(theory_.store().sort(sort).constructors[meaning.constructor].size());
    for (std::uint32_t field = 0; field < fields.size(); ++field) {
      fields[field] = field == meaning.field ? value : step.whole.field(meaning.constructor, field);
    }
    value = theory_.construct(sort, meaning.constructor, fields);
  }
  path_.assign(*place.root, value, node, first_goal);
  if (!place.steps.empty() && place.steps.front().index.exists()) {
    state_length(*place.root, theory_.length(place.steps.front().whole), node);
  }
}

// The axioms imply it. Stated outright, it settles most bounds with no solver.
void Execution::state_length(const Variable& vector, Formula length, Term node) {
  path_.assume(equal(theory_.length(path_.scope().values[vector.slot]), length),
               Fact::Source::Definition, node);
}

void Execution::set_index(Term term) {
  const std::uint32_t first_goal = path_.goal_count();
  Place place = read_place(term[1]);
  const Formula index = path_.evaluate(term[2], Mode::Runtime);
  definedness_.index(term, place.value, index, path_.scope());
  path_.assume(theory_.overwritten(place.value, index), Fact::Source::Definition, term);
  place.steps.push_back({term, place.value, index});
  write_place(place, path_.evaluate(term[3], Mode::Runtime), term, first_goal);
}

void Execution::push(Term term) {
  const std::uint32_t first_goal = path_.goal_count();
  const Place place = read_place(term[1]);
  const Formula pushed = path_.evaluate(term[2], Mode::Runtime);
  definedness_.fits(term, fmt::format("(+ (len {}) 1)", print(term[1])),
                    theory_.length(place.value) + 1, path_.scope());
  write_place(place, theory_.append(place.value, pushed), term, first_goal);
  if (place.steps.empty()) state_length(*place.root, theory_.length(place.value) + 1, term);
}

Formula Execution::replace(Term term) {
  const std::uint32_t first_goal = path_.goal_count();
  const Place place = read_place(term[1]);
  write_place(place, path_.evaluate(term[2], Mode::Runtime), term, first_goal);
  return place.value;
}

}  // namespace b17::goals
