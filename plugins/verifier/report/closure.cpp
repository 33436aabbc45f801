#include "report/closure.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "cache/mentions.hpp"
#include "diagnosis/diagnosis.hpp"
#include "solving/prover.hpp"

namespace b17::verifier {
namespace {

class Closure {
 public:
  Closure(Session& session, const Module& module, const std::vector<ItemOutcome*>& in_doubt,
          const std::unordered_map<const Item*, ItemOutcome>& all)
      : session_(session),
        module_(module),
        outcomes_(in_doubt),
        by_item_(all),
        withdrawn_(in_doubt.size()) {}

  // False once a round drops nothing. Drops wait for its end, so that timing plays no part.
  bool shrink() {
    std::vector<GoalResult*> dropped;
    const auto retry_item = [&](std::size_t index) { return retry(index, dropped); };
    session_.dispatcher.run(session_.dispatcher.for_each(outcomes_.size(), retry_item));
    for (GoalResult* goal : dropped) goal->in_closure = false;
    return !dropped.empty();
  }

 private:
  // A caller needs only a def's POST goals, since it speaks of runs that return.
  bool counts(const Item& item, bool with_every_goal) const {
    const auto found = by_item_.find(&item);
    if (found == by_item_.end()) return item.origin == Origin::Core;
    return !lacks_def(item) &&
           std::ranges::all_of(found->second.goals, [&](const GoalResult& goal) {
             return goal.in_closure || (!with_every_goal && item.kind == Kind::Spec &&
                                        goal.site.family != Family::Post);
           });
  }

  bool counts_with_all_it_reaches(const Item& item) const {
    return counts(item, true) &&
           std::ranges::all_of(reached_from({&item}),
                               [this](const Item* each) { return counts(*each, true); });
  }

  bool counts(const Basis& basis) const {
    if (basis.item == nullptr) return true;
    return basis.must_return ? counts_with_all_it_reaches(*basis.item) : counts(*basis.item, false);
  }

  bool may_be_affected(const ItemOutcome& outcome) const {
    const bool may_apply_specs =
        has_feature(outcome.item->declaration.tree().subset(), Feature::Contracts);
    return !std::ranges::all_of(outcome.goals, &GoalResult::in_closure) ||
           !std::ranges::all_of(reached_from({outcome.item}),
                                [&](const Item* item) { return counts(*item, may_apply_specs); });
  }

  // For each basis, whether it rests on something outside the closure.
  std::vector<bool> find_withdrawn(const GoalSet& goals, const ItemOutcome& outcome) const {
    std::vector<bool> withdrawn;
    for (const Basis& basis : goals.bases) {
      const bool holds = std::ranges::all_of(
          basis.goals, [&](std::uint32_t goal) { return outcome.goals.at(goal).in_closure; });
      withdrawn.push_back(!holds || !counts(basis));
    }
    return withdrawn;
  }

  // Takes the withdrawn facts and axioms out, and gives the goals that lose any since last time.
  static GoalIndexes weaken(GoalSet& goals, const ItemOutcome& outcome,
                            const std::vector<bool>& withdrawn, const std::vector<bool>& before) {
    const auto is_new = [&](std::uint32_t basis) { return withdrawn[basis] && !before[basis]; };
    const bool lost_axiom = std::ranges::any_of(goals.axioms, is_new, &Axiom::basis);
    std::erase_if(goals.axioms, [&](const Axiom& axiom) { return withdrawn[axiom.basis]; });
    std::vector<bool> lost_fact;
    const auto has_lost = [&](FactId id) {
      return id != kNoFact && lost_fact[static_cast<std::size_t>(id)];
    };
    for (Fact& fact : goals.facts) {
      lost_fact.push_back(is_new(fact.basis) || has_lost(fact.previous));
      if (withdrawn[fact.basis]) fact.formula = goals.formulas.truth(true);
    }
    GoalIndexes affected;
    for (std::uint32_t goal = 0; goal < goals.goals.size(); ++goal) {
      // Another strategy may have used a fact that this set lacks, such as an induction hypothesis.
      const bool may_have_lost =
          lost_axiom || has_lost(goals.goals[goal].facts) || outcome.rungs_climbed[goal] > 1;
      if (outcome.goals[goal].in_closure && may_have_lost) affected.push_back(goal);
    }
    return affected;
  }

  // Most goals that get here are now false, so none climbs higher than its proof did.
  LadderRules rules_up_to(std::uint32_t rungs) const {
    LadderRules rules = session_.rules;
    for (auto& solver : rules.solvers) {
      solver.approaches.resize(std::clamp<std::size_t>(rungs, 1, solver.approaches.size()));
    }
    return rules;
  }

  // Proves an item's goals again without the facts that no longer count.
  Task<> retry(std::size_t index, std::vector<GoalResult*>& dropped) {
    ItemOutcome& outcome = *outcomes_[index];
    if (!may_be_affected(outcome)) co_return;
    // A count adds each callee's bound with no fact to withdraw, and is compared only at an exit.
    // So a bound rests on every call being allowed, ending and keeping to its own.
    if (outcome.item->cost && !counts_with_all_it_reaches(*outcome.item)) {
      for (GoalResult& goal : outcome.goals) {
        if (goal.in_closure && goal.site.family == Family::Cost) dropped.push_back(&goal);
      }
    }
    GoalSet goals =
        session_.generator.generate(module_, *outcome.item, {.guesses = outcome.guesses});
    std::vector<bool> before = std::exchange(withdrawn_[index], find_withdrawn(goals, outcome));
    before.resize(withdrawn_[index].size());
    GoalIndexes affected = weaken(goals, outcome, withdrawn_[index], before);
    if (!affected.empty() && session_.settler != nullptr) {
      const std::vector<std::string_view> settled = session_.settler->settle(goals);
      std::erase_if(affected, [&](std::uint32_t goal) { return !settled.at(goal).empty(); });
    }
    std::deque<LadderRules> rules;
    Prover prover(session_, goals, [&](Strategy strategy) {
      GoalSet other = session_.generator.generate(
          module_, *outcome.item, {.strategy = strategy, .guesses = outcome.guesses});
      const std::vector<bool> withdrawn = find_withdrawn(other, outcome);
      weaken(other, outcome, withdrawn, withdrawn);
      return other;
    });
    for (const std::uint32_t goal : affected) {
      prover.enter(goal, rules.emplace_back(rules_up_to(outcome.rungs_climbed[goal])));
    }
    const auto note = [&](std::uint32_t goal) {
      const Judgement judgement = prover.ladder(goal).judge();
      if (judgement.verdict == Verdict::Proved) return;
      dropped.push_back(&outcome.goals[goal]);
      // A level must not fall unnoticed because of a crash or of the machine's load.
      if (judgement.verdict >= Verdict::Disputed) {
        outcome.goals[goal].verdict = judgement.verdict;
        outcome.goals[goal].verdict_text = verdict_text(judgement);
        outcome.diagnostics.push_back(failed_retrial(outcome.goals[goal]));
      }
      outcome.goals[goal].stopped = judgement.stopped;
    };
    co_await prover.climb(affected, Reach::Whole, note);
  }

  Session& session_;
  const Module& module_;
  const std::vector<ItemOutcome*>& outcomes_;
  const std::unordered_map<const Item*, ItemOutcome>& by_item_;
  std::vector<std::vector<bool>> withdrawn_;  // by item and basis, as of the last round
};

}  // namespace

void shrink_closure(Session& session, const Module& module,
                    const std::vector<ItemOutcome*>& in_doubt,
                    const std::unordered_map<const Item*, ItemOutcome>& all) {
  Closure closure(session, module, in_doubt, all);
  while (closure.shrink()) {
  }
}

}  // namespace b17::verifier
