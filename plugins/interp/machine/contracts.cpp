#include "machine/contracts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <utility>

#include "b17/support/text.hpp"
#include "machine/costs.hpp"
#include "machine/measures.hpp"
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
  const Item& item = callee.item();
  if (caller != nullptr && std::ranges::count(caller->item().group, &item) > 0 &&
      !caller->item().effects.diverge) {
    descent_ = &callee.site(Family::Term, node);
  }
  // An application has one goal for the whole of its `requires`.
  const bool is_whole =
      node.kind() == Kind::Apply && (item.kind == Kind::GhostFn || item.is_function());
  for (const Term clause : item.preconditions) {
    const Term own_clause = is_whole ? Term() : clause;
    preconditions_.push_back(&callee.site(Family::Pre, node, own_clause));
  }
}

bool EntryCheck::check(Machine& machine, const Cell* caller) const {
  // With no measure to compare, as in the item's own `requires`, this is the only sign of a loop.
  if (caller_ == &callee_ && descent_ != nullptr && callee_.lent_slots().empty() &&
      caller[callee_.measure_slot()].is_unknown()) {
    const auto repeats = [](const Cell& argument, const Cell& earlier) {
      return !argument.is_unknown() && !earlier.is_unknown() && same(argument, earlier);
    };
    const std::size_t count = callee_.item().parameters.size();
    if (std::equal(machine.frame, machine.frame + count, caller, repeats)) {
      Machine::fault(*descent_, "a recursive call with its caller's own arguments");
    }
  }
  const Routine::Contract& contract = callee_.contract();
  callee_.remember_entry(machine.frame);
  bool decided = true;
  for (std::size_t at = 0; at < preconditions_.size(); ++at) {
    const Expr& clause = *contract.preconditions[at];
    decided = machine.judge(*preconditions_[at], clause.term(), clause.value(machine)) && decided;
  }
  if (contract.measure != nullptr) {
    const Cell measure = as_measure(contract.measure->value(machine));
    check_descent(machine, caller, measure);
    machine.frame[callee_.measure_slot()] = measure;
  }
  if (contract.panics != nullptr) {
    machine.frame[callee_.panic_slot()] = contract.panics->value(machine);
  }
  if (callee_.item().counts_steps) {
    machine.frame[callee_.taken_slot()] = count_cell(machine.meter.taken);
    machine.frame[callee_.steps_slot()] = steps_since_start(machine.meter);
  }
  return decided;
}

void EntryCheck::recall(Machine& machine, bool admitted, const Cell& measure) const {
  if (!preconditions_.empty()) machine.note(*preconditions_.front(), admitted);
  check_descent(machine, machine.frame, measure);
}

void EntryCheck::check_descent(Machine& machine, const Cell* caller, const Cell& measure) const {
  // A measure that is not written is the verifier's to guess.
  if (descent_ == nullptr || !callee_.item().measure || !caller_->item().measure) return;
  const Cell& before = caller[caller_->measure_slot()];
  const bool compared = !measure.is_unknown() && !before.is_unknown();
  // B17-2 asks that the caller's measure is not negative, and B17-1 that the callee's is not.
  const bool is_too_low =
      !caller_->is_subset_two() && !measure.is_unknown() && is_negative(measure);
  if (is_too_low || (compared && !falls(before, measure))) {
    std::string detail = "the measure is " + measure_text(measure) + " at a recursive call";
    if (compared) detail += " from measure " + measure_text(before);
    Machine::fault(*descent_, detail);
  }
  machine.note(*descent_, compared);
}

CostCheck::CostCheck(Routine& routine, Term node) : routine_(routine) {
  if (const Term bound = routine.item().cost) site_ = &routine.site(Family::Cost, node, bound);
}

void CostCheck::compare(Machine& machine) const {
  const Cell bound = routine_.ghost(routine_.item().cost).value(machine);
  machine.note(*site_, !bound.is_unknown());
  if (bound.is_unknown()) return;
  const std::uint64_t took =
      machine.meter.taken - static_cast<std::uint64_t>(machine.frame[routine_.taken_slot()].word());
  const Integer steps = static_cast<std::int64_t>(took);
  if (steps <= bound.number()) return;
  throw Stop{
      Outcome::Contract, *site_,
      fmt::format("takes {}, and the bound is {}", count_of(took, "step"), bound.number().str()),
      std::pair(steps, bound.number())};
}

ExitCheck::ExitCheck(Routine& routine, Term node) : routine_(routine), cost_(routine, node) {
  for (const auto* clauses : {&routine.item().postconditions, &routine.item().promises}) {
    for (const Term clause : *clauses) {
      postconditions_.push_back(&routine.site(Family::Post, node, clause));
    }
  }
}

void ExitCheck::check(Machine& machine) const {
  const Routine::Contract& contract = routine_.contract();
  for (std::size_t at = 0; at < postconditions_.size(); ++at) {
    const Expr& clause = *contract.postconditions[at];
    machine.judge(*postconditions_[at], clause.term(), clause.value(machine));
  }
  cost_.check(machine);
}

PanicCheck::PanicCheck(Routine& routine, Term node)
    : routine_(routine), site_(routine.site(Family::Panic, node)), cost_(routine, node) {}

void PanicCheck::check(Machine& machine) const {
  if (!machine.checking) return;
  if (const Term condition = routine_.item().panic_condition) {
    machine.judge(site_, condition, machine.frame[routine_.panic_slot()]);
  }
  cost_.check(machine);
}

}  // namespace b17::interp
