// Writes through places. Values are immutable, so each gives the root a whole new one.
#include <ranges>

#include "program/execution.hpp"
#include "program/goal_text.hpp"

namespace b17::goals {

Execution::Place Execution::read_place(const ir::Expr& expr) {
  const auto* operation = expr.as<ir::Operation>();
  if (operation == nullptr) {
    const Variable& root = ir::root_of(expr);
    path_.scope().mode = Mode::Checked;
    return {.root = &root, .value = path_.scope().values[root.slot]};
  }

  Place place = read_place(operation->operands.front());
  Step step{.operation = operation, .whole = place.value};
  Formulas operands{step.whole};
  for (const ir::Expr& position : operation->operands | std::views::drop(1)) {
    operands.push_back(path_.evaluate(position));
  }
  if (operation->op == ir::Op::Element) step.index = operands.back();
  if (is_one_of(operation->op, ir::Op::Slice, ir::Op::Drop)) step.from = operands[1];
  if (is_one_of(operation->op, ir::Op::Slice, ir::Op::Take)) step.to = operands.back();
  place.value = translator_.operate(expr, operands, path_.scope());
  place.steps.push_back(step);
  return place;
}

void Execution::write_place(const Place& place, Formula value, Term node,
                            std::uint32_t first_goal) {
  const Formula stored = value;
  for (const Step& step : std::views::reverse(place.steps)) {
    const smt::SortId sort = step.whole.sort();
    if (step.index.exists()) {
      value = theory_.sequences(sort).update(step.whole, step.index, value);
      continue;
    }
    if (step.operation->op != ir::Op::Project) {
      value = spliced(step, value, node);
      continue;
    }
    const std::uint32_t constructor = step.operation->constructor;
    Formulas fields(theory_.store().sort(sort).constructors[constructor].size());
    for (std::uint32_t field = 0; field < fields.size(); ++field) {
      fields[field] = field == step.operation->field ? value : step.whole.field(constructor, field);
    }
    value = theory_.construct(sort, constructor, fields);
  }
  path_.assign(*place.root, value, node, first_goal);
  if (!place.steps.empty() && place.steps.front().index.exists()) {
    state_length(*place.root, theory_.length(place.steps.front().whole), node);
  } else if (place.steps.size() == 1 && place.steps.front().operation->op != ir::Op::Project) {
    state_spliced_length(place, stored, node);
  }
}

// Each premise is word for word a fact that the call has left, so no solver is needed to use this.
void Execution::state_spliced_length(const Place& place, Formula part, Term node) {
  const Step& step = place.steps.front();
  const Formula length = theory_.length(step.whole);
  Formula kept = implies(equal(theory_.length(part), theory_.length(place.value)),
                         equal(theory_.length(path_.scope().values[place.root->slot]), length));
  if (step.from.exists() && step.to.exists()) kept = implies(step.from <= step.to, kept);
  kept = implies((step.to.exists() ? step.to : step.from) <= length, kept);
  kept = implies(0 <= (step.from.exists() ? step.from : step.to), kept);
  path_.assume(kept, Fact::Source::Definition, node);
}

// The whole, with `part` in place of a slice. The old whole is stated in the same pieces, so that
// what holds of a concat, such as its multiset, is seen to carry over.
Formula Execution::spliced(const Step& step, Formula part, Term node) {
  const SequenceSymbols& symbols = theory_.sequences(step.whole.sort());
  const auto around = [&](Formula middle) {
    if (step.to.exists()) middle = symbols.concat(middle, symbols.drop(step.whole, step.to));
    return step.from.exists() ? symbols.concat(symbols.take(step.whole, step.from), middle)
                              : middle;
  };
  const Formula length = symbols.length(step.whole);
  const Formula from = step.from.exists() ? step.from : theory_.number(0);
  const Formula to = step.to.exists() ? step.to : length;
  Formula old = step.from.exists() ? symbols.drop(step.whole, from) : step.whole;
  if (step.to.exists()) old = symbols.take(old, step.from.exists() ? to - from : to);
  path_.recall(implies(up_to(from, to) && to <= length, equal(step.whole, around(old))), node);
  return around(part);
}

// The axioms imply it. Stated outright, it settles most bounds with no solver.
void Execution::state_length(const Variable& vector, Formula length, Term node) {
  path_.assume(equal(theory_.length(path_.scope().values[vector.slot]), length),
               Fact::Source::Definition, node);
}

// A literal's length starts the chain that a run of pushes adds to. A ghost `seq-build` is often
// named only to be a witness, and a solver would drop a name that nothing else mentions.
void Execution::state_built_length(const Variable& variable, const ir::Expr& value, Term node) {
  if (const ir::Operation* literal = value.as(ir::Op::Sequence)) {
    state_length(variable, theory_.number(std::ssize(literal->operands)), node);
  } else if (const ir::Operation* text = value.as(ir::Op::Text)) {
    state_length(variable, theory_.number(std::ssize(text->text)), node);
  } else if (value.as(ir::Op::Repeat) != nullptr) {
    const Formula named = path_.scope().values[variable.slot];
    const Formula count = translator_.definitions().constants.at(named).operands().front();
    path_.assume(implies(0 <= count, equal(theory_.length(named), count)), Fact::Source::Definition,
                 node);
  } else if (const auto* build = value.as<ir::BuildSequence>();
             build != nullptr && value.ghost && !build->first && !build->is_closed) {
    const Formula count = path_.evaluate(*build->count, Mode::Assumed);
    const Formula length = theory_.length(path_.scope().values[variable.slot]);
    path_.assume(implies(0 <= count, equal(length, count)), Fact::Source::Definition, node);
  }
}

void Execution::execute(const ir::Stmt& statement, const ir::Assign& assign) {
  const std::uint32_t first_goal = path_.goal_count();
  const Place place = read_place(assign.place);
  if (assign.place.as(ir::Op::Element) != nullptr) {
    const Step& last = place.steps.back();
    path_.assume(theory_.overwritten(last.whole, last.index), Fact::Source::Definition,
                 statement.origin);
  }
  const Formula value = path_.evaluate(assign.value);
  charge(statement, first_goal);
  write_place(place, value, statement.origin, first_goal);
  // A `seq-build`'s count may read the variable, which has its new value by now.
  if (place.steps.empty() && assign.value.as<ir::BuildSequence>() == nullptr) {
    state_built_length(*place.root, assign.value, statement.origin);
  }
}

void Execution::execute(const ir::Stmt& statement, const ir::Replace& replace) {
  const std::uint32_t first_goal = path_.goal_count();
  const Place place = read_place(replace.place);
  const Formula value = path_.evaluate(replace.value);
  charge(statement, first_goal);
  write_place(place, value, replace.write, first_goal);
  path_.assign(*replace.previous, place.value, statement.origin, first_goal);
}

void Execution::execute(const ir::Stmt& statement, const ir::Push& push) {
  const std::uint32_t first_goal = path_.goal_count();
  const Place place = read_place(push.place);
  const Formula pushed = path_.evaluate(push.value);
  const Formula longer = theory_.length(place.value) + 1;
  checks_.require(
      {.family = Family::Overflow, .node = statement.origin, .runtime = !statement.ghost},
      fits(theory_.types().make(TypeKind::I64), build::plus(build::length(written(push.place)), 1),
           longer),
      path_.scope());
  charge(statement, first_goal);
  write_place(place, theory_.append(place.value, pushed), statement.origin, first_goal);
  if (place.steps.empty()) state_length(*place.root, longer, statement.origin);
}

}  // namespace b17::goals
