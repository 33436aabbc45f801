#include "binders/binders.hpp"

#include <algorithm>
#include <array>
#include <iterator>

#include "b17/kit/analysis.hpp"
#include "binders/explorer.hpp"
#include "binders/samples.hpp"
#include "constructs/sets.hpp"
#include "values/compare.hpp"
#include "values/numbers.hpp"

namespace b17::interp {
namespace {

constexpr std::uint64_t kLeastStepsAPoint = 8;
// A type's values are all tried only if that leaves the run most of its steps.
constexpr std::uint64_t kStepsAValueOfAType = 32;

// Passes bounds both ways along `lesser + gap <= greater`.
bool propagate(Domain& lesser, Domain& greater, std::int64_t gap) {
  const bool raised = !lesser.low.is_unknown() && greater.at_least(offset(lesser.low, gap));
  const bool lowered = !greater.high.is_unknown() && lesser.at_most(offset(greater.high, -gap));
  return raised || lowered;
}

bool propagate(Domain& left, Kind relation, Domain& right) {
  const std::int64_t gap = relation == Kind::Less || relation == Kind::Greater ? 1 : 0;
  bool changed = false;
  if (relation != Kind::Greater && relation != Kind::GreaterEqual) {
    changed = propagate(left, right, gap);
  }
  if (relation != Kind::Less && relation != Kind::LessEqual) {
    changed = propagate(right, left, gap) || changed;
  }
  return changed;
}

}  // namespace

Binders::Binders(Routine& routine, Term quantifier) : routine_(routine), quantifier_(quantifier) {
  const auto [bindings, body] = view::Quantifier(quantifier);
  for (const Term binding : bindings.children()) {
    variables_.push_back(&routine.module().variable(view::Binding(binding).name));
  }
  constraints_.resize(variables_.size());
  if (quantifier.kind() != Kind::Forall) {
    guard_ = conjuncts_of(body);
    return;
  }
  // In B17-2 a binder's range makes one guard, and the author may write another after it.
  for (Term rest = body; rest.kind() == Kind::Implies; rest = view::Binary(rest).right) {
    std::ranges::copy(conjuncts_of(view::Binary(rest).left), std::back_inserter(guard_));
    if (!routine.is_subset_two()) break;
  }
}

bool Binders::admits(std::size_t level, const Cell& value) const {
  return !routine_.is_subset_two() || value.tag() == Tag::LazySet ||
         routine_.compiler().types().is_value_of(value, variables_[level]->type);
}

std::optional<std::size_t> Binders::open_binder(Term term, std::size_t level) const {
  if (term.kind() != Kind::Variable) return std::nullopt;
  const auto open = variables_.begin() + static_cast<std::ptrdiff_t>(level);
  const auto found = std::find(open, variables_.end(), &routine_.module().variable(term));
  if (found == variables_.end()) return std::nullopt;
  return found - variables_.begin();
}

bool Binders::is_closed(Term term, std::size_t level) const {
  return !open_binder(term, level) &&
         std::ranges::all_of(term.children(), [&](Term part) { return is_closed(part, level); });
}

std::optional<Binders::Constraint> Binders::read(Term conjunct, std::size_t level) const {
  using Form = Constraint::Form;
  if (is_closed(conjunct, level)) return Constraint{.value = &routine_.ghost(conjunct)};
  const Kind kind = conjunct.kind();
  if (kind != Kind::Contains && !is_comparison(kind)) return std::nullopt;
  const view::Binary sides(conjunct);
  const auto left = open_binder(sides.left, level);
  const auto right = open_binder(sides.right, level);
  if (kind == Kind::Contains) {
    if (!right || !is_closed(sides.left, level)) return std::nullopt;
    return Constraint{Form::Member, *right, kind, &routine_.ghost(sides.left)};
  }
  if (kind == Kind::NotEqual || !routine_.meaning(sides.left).type.is_integer()) {
    return std::nullopt;
  }
  if (left && right) return Constraint{Form::Order, *left, kind, nullptr, *right};
  if (left && is_closed(sides.right, level)) {
    return Constraint{Form::Bound, *left, kind, &routine_.ghost(sides.right)};
  }
  if (right && is_closed(sides.left, level)) {
    return Constraint{Form::Bound, *right, mirrored(kind), &routine_.ghost(sides.left)};
  }
  return std::nullopt;
}

const std::vector<Binders::Constraint>& Binders::constraints(std::size_t level) const {
  if (constraints_[level]) return *constraints_[level];
  std::vector<Constraint> found;
  for (const Term conjunct : guard_) {
    if (const auto constraint = read(conjunct, level)) {
      found.push_back(*constraint);
    } else if (routine_.compiler().could_fault(conjunct)) {
      // A later bound would hide the points at which this one faults.
      break;
    }
  }
  while (!found.empty() && found.back().form == Constraint::Form::Test) found.pop_back();
  return constraints_[level].emplace(std::move(found));
}

Domain Binders::domain(Machine& machine, std::size_t level) const {
  std::array<Domain, 3> few;
  std::vector<Domain> many(variables_.size() > few.size() ? variables_.size() : 0);
  Domain* domains = many.empty() ? few.data() : many.data();

  const std::vector<Constraint>& known = constraints(level);
  auto end = known.begin();
  for (; end != known.end(); ++end) {
    const Constraint& constraint = *end;
    if (constraint.form == Constraint::Form::Order) continue;
    const auto value = if_defined([&] {
      const Cell cell = constraint.value->value(machine);
      return constraint.form == Constraint::Form::Member ? members_of(machine, quantifier_, cell)
                                                         : cell;
    });
    if (!value) break;
    if (constraint.form == Constraint::Form::Test && value->is(false)) return Domain::nothing();
    if (constraint.form == Constraint::Form::Bound)
      domains[constraint.binder].restrict(constraint.relation, *value);
    if (constraint.form == Constraint::Form::Member) domains[constraint.binder].among(*value);
  }

  bool changed = true;
  for (std::size_t round = level; changed && round < variables_.size(); ++round) {
    changed = false;
    for (const Constraint& constraint : std::span(known.begin(), end)) {
      if (constraint.form != Constraint::Form::Order) continue;
      changed =
          propagate(domains[constraint.binder], constraint.relation, domains[constraint.other]) ||
          changed;
    }
  }
  return std::move(domains[level]);
}

void Binders::try_value(Walk& walk, std::size_t level, const Cell& value) const {
  Machine& machine = walk.machine;
  if (!admits(level, value)) return;
  machine.frame[variables_[level]->slot] = value;
  if (level + 1 == variables_.size()) {
    walk.satisfied = !walk.visit() && machine.explores();
    return;
  }
  const std::uint64_t before = machine.steps();
  machine.descend(quantifier_, [&] { descend(walk, level + 1); });
  // Even a value under which nothing is evaluated must bring the step limit nearer.
  if (machine.steps() == before) machine.step(quantifier_);
}

// Says whether it is affordable to try all the values that are left.
bool Binders::bound_by_type(Walk& walk, std::size_t level, Domain& values) const {
  const Type type = variables_[level]->type;
  const bool is_guarded = values.is_finite();
  if (type.is_sized_integer()) {
    values.at_least(Cell::integer(type.format().min()));
    values.at_most(Cell::integer(type.format().max()));
  } else if (!is_guarded) {
    values.among(routine_.compiler().types().all_values(type));
  }
  if (is_guarded || values.is_empty()) return true;
  if (!values.is_within(walk.machine.max_steps() / kStepsAValueOfAType / walk.breadth))
    return false;
  walk.breadth *= values.size();
  return true;
}

void Binders::narrow(Machine& machine, std::size_t level, Domain& values) const {
  for (const Variable* open : std::span(variables_).subspan(level)) machine.frame[open->slot] = {};
  values.intersect(explore(machine, routine_, view::Quantifier(quantifier_).body,
                           quantifier_.kind() != Kind::Forall, *variables_[level]));
}

void Binders::sample(Walk& walk, std::size_t level, const Domain& values) const {
  Machine& machine = walk.machine;
  // Guessing may take half the steps, which leaves the run the rest.
  const auto goes_on = [&] { return !walk.satisfied && machine.steps() < machine.max_steps() / 2; };
  if (machine.speculating || quantifier_.kind() == Kind::IsetOf || !goes_on()) return;
  offer_samples(variables_[level]->type, values, {machine.frame, routine_.measure_slot()},
                [&](const Cell& value) {
                  try_value(walk, level, value);
                  return goes_on();
                });
}

void Binders::descend(Walk& walk, std::size_t level) const {
  if (variables_[level]->type.kind() == TypeKind::Bool) {
    try_value(walk, level, Cell::boolean(false));
    if (!walk.satisfied) try_value(walk, level, Cell::boolean(true));
    return;
  }
  Machine& machine = walk.machine;
  Domain values = domain(machine, level);
  const std::uint64_t outer_breadth = walk.breadth;
  const bool is_affordable = !routine_.is_subset_two() || bound_by_type(walk, level, values);
  const auto is_too_wide = [&] {
    return machine.explores() && !values.is_within(machine.max_steps() / kLeastStepsAPoint);
  };
  const auto is_open = [&] {
    const std::uint64_t most = machine.max_steps() / kStepsAValueOfAType / walk.breadth;
    return is_too_wide() || (!is_affordable && !values.is_within(most));
  };
  if (machine.explores() && is_open()) narrow(machine, level, values);
  if (is_open() || !values.is_finite()) {
    walk.complete = false;
    if (machine.explores()) sample(walk, level, values);
  } else if (values.members.is_unknown()) {
    for (Cell at = values.low; !walk.satisfied && !precedes(values.high, at); at = offset(at, 1)) {
      try_value(walk, level, at);
    }
  } else {
    for (const Cell& member : values.members.items()) {
      if (!walk.satisfied && values.within_bounds(member)) try_value(walk, level, member);
    }
  }
  walk.breadth = outer_breadth;
}

bool Binders::enumerate(Machine& machine, const Visit& visit) const {
  Walk walk{machine, visit};
  descend(walk, 0);
  return walk.complete && !walk.satisfied;
}

}  // namespace b17::interp
