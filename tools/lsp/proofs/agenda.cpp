#include "proofs/agenda.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "b17/kit/dependencies.hpp"
#include "b17/kit/proof_files.hpp"
#include "b17/support/text.hpp"

namespace b17::lsp {
namespace {

// Where the last of its parts starts that does so by `offset`, or 0.
std::uint32_t start_before(const Item& item, std::uint32_t offset) {
  std::uint32_t start = 0;
  for (const Term part : {item.declaration, item.def}) {
    if (part && part.span().begin <= offset) start = std::max(start, part.span().begin);
  }
  return start;
}

UsedItems::value_type place_of(const Item& item) {
  return {item.declaration.tree().source()->name, item.declaration.span().begin};
}

}  // namespace

void Agenda::plan(const Module& module, std::uint32_t edited_at) {
  std::vector<const Item*> own = module.own_items();
  if (own.empty()) return;
  const auto edited = std::ranges::max_element(
      own, {}, [&](const Item* item) { return start_before(*item, edited_at); });
  std::rotate(own.begin(), edited, edited + 1);
  for (const Item* item : own) {
    if (step_numbers_.contains(item)) continue;
    std::vector<const Item*> foreign;
    for (const Item* other : with_reached({item}, false)) {
      if (step_numbers_.contains(other)) continue;
      if (other->origin == Origin::Own) {
        add_step({other});
      } else if (!is_proved_used(*other)) {
        foreign.push_back(other);
      }
    }
    if (!foreign.empty()) add_step(std::move(foreign));
  }
}

bool Agenda::is_proved_used(const Item& item) const {
  return item.origin == Origin::Used && proved_used_.contains(place_of(item));
}

void Agenda::add_step(std::vector<const Item*> items) {
  for (const Item* item : items) step_numbers_.emplace(item, steps_.size());
  steps_.push_back({std::move(items)});
}

std::optional<Task> Agenda::next(bool thorough) const {
  std::optional<Task> repairing;
  std::optional<Task> insisting;
  for (std::size_t at = 0; at < steps_.size(); ++at) {
    const std::optional<Outcome>& outcome = steps_[at].outcome;
    if (!outcome) return Task{at};
    if (outcome->unproved.empty() || outcome->is_refuted || outcome->task.effort == Effort::Full)
      continue;
    if (!repairing && !outcome->task.repairs && steps_[at].is_own())
      repairing = Task{at, Effort::Quick, true};
    if (!insisting && thorough) insisting = Task{at, Effort::Full, steps_[at].is_own()};
  }
  return repairing ? repairing : insisting;
}

void Agenda::record(Outcome outcome) {
  Step& step = steps_.at(outcome.task.step);
  for (const Item* item : step.items) {
    if (!step.is_own() && !outcome.unproved.contains(item)) proved_used_.insert(place_of(*item));
  }
  step.outcome = std::move(outcome);
}

const Outcome* Agenda::outcome_of(const Item& item) const {
  const auto number = step_numbers_.find(&item);
  if (number == step_numbers_.end()) return nullptr;
  const std::optional<Outcome>& outcome = steps_[number->second].outcome;
  return outcome ? &*outcome : nullptr;
}

Standing Agenda::standing(const Item& item) const {
  if (lacks_def(item)) return {false, "unproved: it has no def"};
  if (const Outcome* own = outcome_of(item); own != nullptr && own->unproved.contains(&item)) {
    if (own->is_refuted) return {false, "refuted"};
    return {false, own->task.effort == Effort::Quick ? "unproved at quick effort" : "unproved"};
  }
  bool is_open = false;
  for (const Item* other : with_reached({&item}, false)) {
    const Outcome* outcome = outcome_of(*other);
    is_open = is_open || (outcome == nullptr && !is_proved_used(*other));
    if (outcome != nullptr && outcome->unproved.contains(other)) {
      return {false, fmt::format("unproved: it rests on {}", other->written_name)};
    }
  }
  if (is_open) return {false, "proving…"};
  if (item.is_extern) return {false, "assumed"};
  std::vector<std::string> assumed;
  for (const Item* other : externs_reached({&item})) {
    if (other->kind != Kind::Data) assumed.emplace_back(other->written_name);
  }
  constexpr std::size_t kLongestList = 60;
  return {true, assumed.empty() ? "proved"
                                : "proved, assuming " + shorten(join(assumed, ", "), kLongestList)};
}

}  // namespace b17::lsp
