#include "machine/contracts.hpp"

#include <algorithm>
#include <string>

#include "values/compare.hpp"
#include "values/numbers.hpp"

namespace b17::interp {

void Frame::spill(Machine& machine, const Term& node) {
  machine.check_memory(node, size_);
  many_ = Cell::compound(Tag::Tuple, size_);
  while (many_.size() < size_) many_.append({});
  cells_ = many_.object().items;
}

EntryCheck::EntryCheck(Routine& callee, Term node, const Routine* caller)
    : callee_(callee), caller_(caller) {
  if (caller != nullptr && std::ranges::count(caller->item().group, &callee.item()) > 0) {
    descent_ = &callee.site(Family::Term, node);
  }
  for (const Term clause : callee.item().preconditions) {
    // An application has one goal for the whole of its `requires`.
    const Term own_clause = node.kind() == Kind::Apply ? Term() : clause;
    preconditions_.push_back(&callee.site(Family::Pre, node, own_clause));
  }
}

bool EntryCheck::check(Machine& machine, const Cell* caller) const {
  // With no measure to compare, as in the item's own `requires`, this is the only sign of a loop.
  if (caller_ == &callee_ && caller[callee_.measure_slot()].is_unknown()) {
    const auto repeats = [](const Cell& argument, const Cell& earlier) {
      return !argument.is_unknown() && !earlier.is_unknown() && same(argument, earlier);
    };
    const std::size_t count = callee_.item().parameters.size();
    if (std::equal(machine.frame, machine.frame + count, caller, repeats)) {
      Machine::fault(*descent_, "a recursive call with its caller's own arguments");
    }
  }
  const Routine::Contract& contract = callee_.contract();
  bool decided = true;
  for (std::size_t at = 0; at < preconditions_.size(); ++at) {
    const Expr& clause = *contract.preconditions[at];
    decided = machine.judge(*preconditions_[at], clause.term(), clause.value(machine)) && decided;
  }
  if (contract.measure != nullptr) {
    const Cell measure = contract.measure->value(machine);
    check_descent(machine, caller, measure);
    machine.frame[callee_.measure_slot()] = measure;
  }
  return decided;
}

void EntryCheck::recall(Machine& machine, bool admitted, const Cell& measure) const {
  if (!preconditions_.empty()) machine.note(*preconditions_.front(), admitted);
  check_descent(machine, machine.frame, measure);
}

void EntryCheck::check_descent(Machine& machine, const Cell* caller, const Cell& measure) const {
  if (descent_ == nullptr) return;
  const Cell& before = caller[caller_->measure_slot()];
  const bool compared = !measure.is_unknown() && !before.is_unknown();
  if ((!measure.is_unknown() && is_negative(measure)) || (compared && !precedes(measure, before))) {
    std::string detail = "the measure is " + measure.number().str() + " at a recursive call";
    if (compared) detail += " from measure " + before.number().str();
    Machine::fault(*descent_, detail);
  }
  machine.note(*descent_, compared);
}

ExitCheck::ExitCheck(Routine& routine, Term node) : routine_(routine) {
  for (const Term clause : routine.item().postconditions) {
    postconditions_.push_back(&routine.site(Family::Post, node, clause));
  }
}

void ExitCheck::check(Machine& machine) const {
  const Routine::Contract& contract = routine_.contract();
  for (std::size_t at = 0; at < postconditions_.size(); ++at) {
    const Expr& clause = *contract.postconditions[at];
    machine.judge(*postconditions_[at], clause.term(), clause.value(machine));
  }
}

}  // namespace b17::interp
