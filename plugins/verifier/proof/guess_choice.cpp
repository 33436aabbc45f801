#include "proof/guess_choice.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include "solving/series.hpp"

namespace b17::verifier {
namespace {

// Many guesses are false, and a true one is easy.
constexpr unsigned kGuessBudgetDivisor = 64;
constexpr unsigned kLeanGuessBudgetDivisor = 32;

bool may_have_guesses(const Item& item) {
  if (!has_feature(item.declaration.tree().subset(), Feature::Inference)) return false;
  bool found = item.recursive && !item.measure;
  if (item.body) {
    walk(item.body, [&](Term term) {
      found |= is_loop(term.kind()) || is_one_of(term.kind(), Kind::SeqBuild, Kind::SeqOver);
    });
  }
  return found;
}

// For each of these goals, whether the settler shows its claim to have this truth value.
std::vector<bool> settles(const Session& session, GoalSet& goals, const GoalIndexes& wanted,
                          bool truth) {
  std::vector<bool> settled(wanted.size());
  if (session.settler == nullptr || wanted.empty()) return settled;
  std::vector<Goal> probes;
  for (const std::uint32_t index : wanted) {
    const Goal& goal = goals.goals[index];
    probes.push_back(
        {.claim = truth ? goal.claim : goals.formulas.negation(goal.claim), .facts = goal.facts});
  }
  goals.goals.swap(probes);
  const std::vector<std::string_view> rules = session.settler->settle(goals);
  goals.goals.swap(probes);
  for (std::size_t i = 0; i < wanted.size(); ++i) settled[i] = !rules.at(i).empty();
  return settled;
}

// Few guesses need the program's quantifiers and definitions, which can use up any small budget.
// Those of the guesses themselves stay, such as that each row of a table keeps its length.
GoalSet without_quantifiers(GoalSet goals) {
  std::erase_if(goals.axioms,
                [&](const Axiom& axiom) { return goals.bases[axiom.basis].item != nullptr; });
  for (Fact& fact : goals.facts) {
    const std::vector<std::uint32_t>& basis = goals.bases[fact.basis].goals;
    const bool is_guess = !basis.empty() && goals.goals[basis.front()].site.guess;
    if (!is_guess && !goals.formulas.node(fact.formula).ground)
      fact.formula = goals.formulas.truth(true);
  }
  return goals;
}

// Those of the goals that have no cheap proof.
Task<GoalIndexes> unproved_among(Session& session, GoalSet& goals, const GoalIndexes& wanted) {
  const std::vector<bool> shown = settles(session, goals, wanted, true);
  GoalIndexes open;
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    if (!shown[i]) open.push_back(wanted[i]);
  }
  const std::vector<bool> refuted = settles(session, goals, open, false);
  GoalIndexes unproved;
  GoalIndexes doubtful;
  for (std::size_t i = 0; i < open.size(); ++i)
    (refuted[i] ? unproved : doubtful).push_back(open[i]);
  std::vector<smt::Status> statuses =
      co_await ask_cheaply(session, goals, doubtful, kGuessBudgetDivisor);
  GoalIndexes starved;
  for (std::size_t i = 0; i < doubtful.size(); ++i) {
    if (statuses[i] == smt::Status::Proved) continue;
    (statuses[i] == smt::Status::OutOfBudget ? starved : unproved).push_back(doubtful[i]);
  }
  if (starved.empty()) co_return unproved;
  const GoalSet lean = without_quantifiers(goals);
  statuses = co_await ask_cheaply(session, lean, starved, kLeanGuessBudgetDivisor);
  for (std::size_t i = 0; i < starved.size(); ++i) {
    if (statuses[i] != smt::Status::Proved) unproved.push_back(starved[i]);
  }
  co_return unproved;
}

// A false guess would unfold these until its budget ran out.
void drop_recursive_definitions(GoalSet& goals) {
  std::erase_if(goals.axioms, [&](const Axiom& axiom) {
    const Item* item = goals.bases[axiom.basis].item;
    return item != nullptr && item->kind == Kind::GhostFn && item->recursive;
  });
}

class InvariantChoice {
 public:
  InvariantChoice(Session& session, GoalSet& goals) : session_(session), goals_(goals) {
    for (std::uint32_t goal = 0; goal < goals.goals.size(); ++goal) {
      if (const auto guess = invariant_of(goal)) {
        standing_.insert(*guess);
        pending_.insert(goal);
      }
    }
    all_goals_ = pending_;
    for (std::size_t at = 0; at < goals.facts.size(); ++at) {
      const Fact& fact = goals.facts[at];
      const std::vector<std::uint32_t>& basis = goals.bases[fact.basis].goals;
      const auto guess = basis.empty() ? std::nullopt : invariant_of(basis.front());
      if (!guess) continue;
      // A guess that is false where it is tested would make all that follows provable.
      if (fact.source == Fact::Source::EarlierGoal) withdraw(at);
      if (fact.source == Fact::Source::Invariant) facts_of_[*guess].push_back(at);
    }
  }

  Task<Guesses> run() {
    while (!pending_.empty()) {
      const GoalIndexes batch = next_batch();
      const GoalIndexes unproved = co_await unproved_among(session_, goals_, batch);
      for (const std::uint32_t goal : unproved) drop(invariant_of(goal).value());
      if (!unproved.empty()) reopen_after(goals_.goals[batch.front()].site);
    }
    co_return Guesses(standing_.begin(), standing_.end());
  }

 private:
  std::optional<std::uint32_t> invariant_of(std::uint32_t goal) const {
    const GoalSite& site = goals_.goals[goal].site;
    return is_one_of(site.family, Family::InvEntry, Family::InvKeep) ? site.guess : std::nullopt;
  }

  // The earliest goals that are in doubt: those of one loop's entry, or of the ends of its passes.
  GoalIndexes next_batch() {
    const GoalSite& first = goals_.goals[*pending_.begin()].site;
    GoalIndexes batch;
    while (!pending_.empty()) {
      const GoalSite& site = goals_.goals[*pending_.begin()].site;
      if (site.node != first.node || site.family != first.family) break;
      batch.push_back(pending_.extract(pending_.begin()).value());
    }
    last_asked_ = std::max(last_asked_, batch.back());
    return batch;
  }

  void withdraw(std::size_t fact) { goals_.facts[fact].formula = goals_.formulas.truth(true); }

  void drop(std::uint32_t guess) {
    standing_.erase(guess);
    for (const std::size_t fact : facts_of_[guess]) withdraw(fact);
  }

  // What was proved after a loop's entry may have leant on a guess that the loop has now lost.
  void reopen_after(const GoalSite& failed) {
    bool is_past_entry = false;
    for (const std::uint32_t goal : all_goals_) {
      const GoalSite& site = goals_.goals[goal].site;
      const bool is_entry = site.node == failed.node && site.family == Family::InvEntry;
      is_past_entry |= is_entry;
      if (!standing_.contains(invariant_of(goal).value())) {
        pending_.erase(goal);
      } else if (is_past_entry && !is_entry && goal <= last_asked_) {
        pending_.insert(goal);
      }
    }
  }

  Session& session_;
  GoalSet& goals_;
  std::set<std::uint32_t> standing_;  // guesses
  std::map<std::uint32_t, std::vector<std::size_t>> facts_of_;
  std::set<std::uint32_t> all_goals_;  // of guessed invariants
  std::set<std::uint32_t> pending_;
  std::uint32_t last_asked_ = 0;
};

// Each round tries the next guess of every measure that has failed so far. One that has none left
// goes back to its first, which the whole budget may yet prove.
Task<> choose_measures(Session& session, const Module& module, GoalSet& first_round,
                       Guesses& chosen) {
  std::vector<std::vector<std::uint32_t>> open = first_round.guessed_measures;
  std::erase_if(open, [](const auto& guesses) { return guesses.size() < 2; });
  GoalSet later_round;
  for (std::size_t round = 0; !open.empty(); ++round) {
    std::set<std::uint32_t> tried;
    for (const auto& guesses : open) tried.insert(guesses[round]);
    if (round > 0) {
      Guesses both;
      std::ranges::set_union(chosen, tried, std::back_inserter(both));
      later_round = session.generator.generate(module, *first_round.item, {.guesses = both});
      drop_recursive_definitions(later_round);
    }
    GoalSet& goals = round == 0 ? first_round : later_round;
    GoalIndexes wanted;
    for (std::uint32_t goal = 0; goal < goals.goals.size(); ++goal) {
      const auto& guess = goals.goals[goal].site.guess;
      if (guess && tried.contains(*guess)) wanted.push_back(goal);
    }
    // A false one would make the next provable.
    for (Fact& fact : goals.facts) {
      const std::vector<std::uint32_t>& basis = goals.bases[fact.basis].goals;
      if (fact.source == Fact::Source::EarlierGoal && !basis.empty() &&
          std::ranges::binary_search(wanted, basis.front())) {
        fact.formula = goals.formulas.truth(true);
      }
    }
    const GoalIndexes unproved = co_await unproved_among(session, goals, wanted);
    for (const std::uint32_t goal : unproved) tried.erase(goals.goals[goal].site.guess.value());
    chosen.insert(chosen.end(), tried.begin(), tried.end());
    std::ranges::sort(chosen);
    std::erase_if(open, [&](const auto& guesses) {
      return tried.contains(guesses[round]) || guesses.size() == round + 1;
    });
  }
}

}  // namespace

Task<Guesses> choose_guesses(Session& session, const Module& module, const Item& item) {
  if (!may_have_guesses(item)) co_return Guesses();
  GoalSet goals = session.generator.generate(module, item, {.tries_all_guesses = true});
  drop_recursive_definitions(goals);
  InvariantChoice invariants(session, goals);
  Guesses chosen = co_await invariants.run();
  co_await choose_measures(session, module, goals, chosen);
  co_return chosen;
}

}  // namespace b17::verifier
