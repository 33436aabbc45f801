#include "search.hpp"

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

namespace b17::infer {
namespace {

Indexes without(const Indexes& all, const Indexes& some) {
  Indexes rest;
  std::ranges::set_difference(all, some, std::back_inserter(rest));
  return rest;
}

template <typename Test>
Indexes goals_where(const Oracle& oracle, const Test& test) {
  Indexes goals;
  for (std::size_t goal = 0; goal < oracle.goals().size(); ++goal) {
    if (test(oracle.goals()[goal])) goals.push_back(goal);
  }
  return goals;
}

// Says whether any guess was dropped.
bool drop_failing(Oracle& oracle, Indexes& guesses, bool on_entry) {
  const Indexes goals = goals_where(oracle, [&](const Oracle::Entry& entry) {
    return entry.guess && std::ranges::binary_search(guesses, *entry.guess) &&
           (entry.goal.site.family == Family::InvEntry) == on_entry;
  });
  const Indexes failed = oracle.unproved(goals, guesses);
  for (const std::size_t goal : failed) std::erase(guesses, *oracle.goals()[goal].guess);
  return !failed.empty();
}

// The most that prove together. Entry comes first, as guesses that hold there can't contradict
// each other.
Indexes inductive(Oracle& oracle, Indexes guesses) {
  while (drop_failing(oracle, guesses, true) || drop_failing(oracle, guesses, false)) {
  }
  return guesses;
}

// Drops as many of `suspects` as it can, the last ones first, while `goals` still prove.
void prune(Oracle& oracle, Indexes& guesses, const Indexes& suspects, const Indexes& goals) {
  Indexes fewer = without(guesses, suspects);
  if (fewer == guesses) return;
  // One goal at a time, since the first that fails settles it.
  const auto suffice = [&] {
    return std::ranges::all_of(
        goals, [&](std::size_t goal) { return oracle.unproved({goal}, fewer).empty(); });
  };
  if (suffice()) fewer = inductive(oracle, std::move(fewer));
  if (suffice()) {
    guesses = std::move(fewer);
  } else if (suspects.size() > 1) {
    const auto middle = suspects.begin() + std::ssize(suspects) / 2;
    prune(oracle, guesses, {middle, suspects.end()}, goals);
    prune(oracle, guesses, {suspects.begin(), middle}, goals);
  }
}

}  // namespace

Finding search(Oracle& oracle, const Guesses& guesses) {
  const Indexes open = oracle.unproved(
      goals_where(oracle, [](const Oracle::Entry& entry) { return !entry.guess; }), {});
  if (oracle.prove_higher_up(open, {})) return {};

  Indexes left = open;
  Indexes best;
  for (const Tier tier : kTiers) {
    if (left.empty()) break;
    std::set<std::size_t> candidates;
    for (const Oracle::Entry& entry : oracle.goals()) {
      if (entry.guess && guesses[*entry.guess].tier <= tier) candidates.insert(*entry.guess);
    }
    Indexes holding = inductive(oracle, {candidates.begin(), candidates.end()});
    Indexes still = oracle.unproved(open, holding);
    if (still.size() >= left.size()) continue;
    left = std::move(still);
    best = std::move(holding);
  }

  const Indexes mended = without(open, left);
  prune(oracle, best, Indexes(best), mended);
  Finding finding{.unproved = open.size(),
                  .mended = mended.size(),
                  .suffices = !best.empty() && oracle.prove_higher_up(left, best),
                  .cut_short = oracle.is_spent()};
  for (const std::size_t index : best) finding.invariants.push_back(guesses[index]);
  return finding;
}

}  // namespace b17::infer
