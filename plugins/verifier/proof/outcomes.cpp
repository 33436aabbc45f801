#include "proof/outcomes.hpp"

#include <cstddef>

#include "cache/mentions.hpp"
#include "diagnosis/diagnosis.hpp"
#include "report/closure.hpp"

namespace b17::verifier {

std::vector<const Item*> Outcomes::claim(const std::vector<const Item*>& items, bool reached) {
  std::vector<const Item*> claimed;
  const auto take = [&](const Item* item) {
    if (outcomes_.try_emplace(item, ItemOutcome{.item = item}).second) claimed.push_back(item);
  };
  for (const Item* item : items) take(item);
  for (std::size_t next = 0; reached && next < claimed.size(); ++next) {
    for (const auto* mentions : {&claimed[next]->spec_mentions, &claimed[next]->impl_mentions}) {
      for (const Item* other : *mentions) {
        if (other->origin != Origin::Core) take(other);
      }
    }
  }
  return claimed;
}

void Outcomes::set_tally(const Item& item, std::size_t goals) {
  const GoalResult proved{.verdict = Verdict::Proved, .cached = true};
  set({.item = &item, .goals = std::vector(goals, proved)});
  tallied_.push_back(&item);
}

void Outcomes::set(ItemOutcome outcome) {
  has_failure_ |= !outcome.is_proved() || lacks_def(*outcome.item);
  ItemOutcome& kept = of(*outcome.item);
  // It may replace a tally that was closed while nothing had failed.
  const bool is_closed = !kept.goals.empty() && kept.goals.front().in_closure;
  for (GoalResult& goal : outcome.goals) {
    goal.in_closure = is_closed && goal.verdict == Verdict::Proved;
  }
  kept = std::move(outcome);
}

void Outcomes::close(Session& session, const Module& module,
                     const std::vector<const Item*>& claimed) {
  find_incomplete(claimed);
  std::vector<ItemOutcome*> in_doubt;
  for (const Item* item : claimed) {
    for (GoalResult& goal : of(*item).goals) goal.in_closure = goal.verdict == Verdict::Proved;
    if (!is_complete(*item)) in_doubt.push_back(&of(*item));
  }
  if (!in_doubt.empty()) shrink_closure(session, module, in_doubt, outcomes_);
}

void Outcomes::find_incomplete(const std::vector<const Item*>& claimed) {
  std::unordered_map<const Item*, std::vector<const Item*>> users;
  std::vector<const Item*> found;
  for (const Item* item : claimed) {
    if (lacks_def(*item) || !of(*item).is_proved()) found.push_back(item);
    for (const auto* mentions : {&item->spec_mentions, &item->impl_mentions}) {
      for (const Item* other : *mentions) {
        users[other].push_back(item);
        if (!is_complete(*other)) found.push_back(item);
      }
    }
  }
  while (!found.empty()) {
    const Item* item = found.back();
    found.pop_back();
    if (!incomplete_.insert(item).second) continue;
    found.insert(found.end(), users[item].begin(), users[item].end());
  }
}

}  // namespace b17::verifier
