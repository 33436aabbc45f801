#include "solving/series.hpp"

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "b17/kit/nonlinear.hpp"
#include "proof/vacuity.hpp"
#include "solving/strategies.hpp"

namespace b17::verifier {
namespace {

// A long item then keeps several workers busy, and an edit near its end leaves the rest cached.
constexpr std::size_t kGoalsPerSeries = 32;
// A goal that needs more is rare, and a false one wastes what it is given.
constexpr unsigned kStepBudgetDivisor = 8;
// A nonlinear claim's units are slow, and a strategy that keeps products linear is the better next
// try.
constexpr unsigned kNonlinearStepBudgetDivisor = 128;
// With all of a very long path in every series, the cost would grow with its square.
constexpr FactId kRecentFacts = 400;

// The parameters' types, which come first, the contract and the invariants matter at any distance.
bool is_worth_sending(const GoalSet& goals, FactId id, FactId first_wanted) {
  const Fact::Source source = goals.facts[smt::index(id)].source;
  return id < kRecentFacts / 8 || id + kRecentFacts > first_wanted ||
         source == Fact::Source::Requires || source == Fact::Source::Invariant;
}

std::uint64_t first_budget_of(Session& session) {
  return session.dispatcher.solvers().rungs(session.solvers.front()).front().budget;
}

// One query for some goals, and then for the probe if there is one.
Task<> ask_series(Session& session, const GoalSet& goals, std::span<const std::uint32_t> wanted,
                  std::optional<SeriesClaim> probe, SeriesOutcome& outcome) {
  const SolverId solver = session.solvers.front();
  const std::uint64_t budget = first_budget_of(session);
  std::vector<SeriesClaim> claims;
  for (const std::uint32_t index : wanted) {
    const Goal& goal = goals.goals[index];
    const unsigned divisor = smt::is_nonlinear(goals.formulas, goal.claim)
                                 ? kNonlinearStepBudgetDivisor
                                 : kStepBudgetDivisor;
    claims.push_back(
        {goal.claim, goal.facts, budget / divisor + 1 + reading_allowance(goals, goal)});
  }
  if (probe) claims.push_back(*probe);
  const auto keep = [&](FactId id) { return is_worth_sending(goals, id, claims.front().facts); };
  const SolverRequest request{encoded(make_series(goals, claims, keep)), solver};
  const Reply reply = co_await session.dispatcher.ask(request);

  outcome.interrupted |= reply.answer.status >= smt::Status::Stopped;
  const std::vector<smt::StepAnswer>& answers = reply.answer.series;
  outcome.is_cut_short |= answers.size() < wanted.size();
  for (std::size_t i = 0; i < std::min(answers.size(), wanted.size()); ++i) {
    if (answers[i].status == smt::Status::OutOfBudget) outcome.ran_out.insert(wanted[i]);
    if (answers[i].status != smt::Status::Proved) continue;
    outcome.proofs[wanted[i]] = {.verdict = Verdict::Proved,
                                 .proved_by = {session.rules.solvers.front().name},
                                 .units = answers[i].units,
                                 .rungs_climbed = 1,
                                 .cached = reply.cached,
                                 .contradictory = answers[i].contradictory};
  }
  if (probe && answers.size() > wanted.size()) {
    outcome.probe_found_nothing = answers[wanted.size()].status != smt::Status::Proved;
  }
}

// The goals about steps are asked apart, so that a bound leaves the others' series as they were.
std::vector<GoalIndexes> in_series(const GoalSet& goals, const GoalIndexes& wanted) {
  std::vector<GoalIndexes> all;
  for (const bool counting : {false, true}) {
    std::size_t taken = 0;
    for (const std::uint32_t goal : wanted) {
      if (knows_steps(goals, goals.goals[goal]) != counting) continue;
      if (taken++ % kGoalsPerSeries == 0) all.emplace_back();
      all.back().push_back(goal);
    }
  }
  return all;
}

Task<SeriesOutcome> ask_each_series(Session& session, const GoalSet& goals,
                                    const GoalIndexes& wanted, std::optional<SeriesClaim> probe) {
  SeriesOutcome outcome;
  const std::vector<GoalIndexes> all = in_series(goals, wanted);
  const auto ask = [&](std::size_t number) {
    return ask_series(session, goals, all[number], number == 0 ? probe : std::nullopt, outcome);
  };
  co_await session.dispatcher.for_each(all.size(), ask);
  co_return outcome;
}

// A solver stops a series short after a few overruns, so the rest are asked again.
Task<std::vector<smt::Status>> ask_cheaply_in_series(Session& session, const GoalSet& goals,
                                                     const GoalIndexes& wanted,
                                                     unsigned budget_divisor) {
  std::vector<smt::Status> statuses;
  while (statuses.size() < wanted.size()) {
    std::vector<SeriesClaim> claims;
    for (const std::uint32_t index : std::span(wanted).subspan(statuses.size())) {
      const Goal& goal = goals.goals[index];
      claims.push_back(
          {goal.claim, goal.facts,
           first_budget_of(session) / budget_divisor + 1 + reading_allowance(goals, goal)});
    }
    const auto keep = [&](FactId id) {
      return goals.formulas.op(goals.facts[smt::index(id)].formula) != smt::Op::True &&
             is_worth_sending(goals, id, claims.front().facts);
    };
    const SolverRequest request{encoded(make_series(goals, claims, keep)), session.solvers.front()};
    const Reply reply = co_await session.dispatcher.ask(request);
    if (reply.answer.series.empty()) break;
    for (const smt::StepAnswer& answer : reply.answer.series) statuses.push_back(answer.status);
  }
  statuses.resize(wanted.size(), smt::Status::OutOfBudget);
  co_return statuses;
}

}  // namespace

Task<std::vector<smt::Status>> ask_cheaply(Session& session, const GoalSet& goals,
                                           const GoalIndexes& wanted, unsigned budget_divisor) {
  if (session.dispatcher.solvers().stage(session.solvers.front()).takes_series()) {
    co_return co_await ask_cheaply_in_series(session, goals, wanted, budget_divisor);
  }
  std::vector<smt::Status> statuses(wanted.size());
  const auto ask = [&](std::size_t i) -> Task<> {
    const SolverRequest request =
        session.first_rung_request(make_query(goals, goals.goals[wanted[i]]), 0, budget_divisor);
    const Reply reply = co_await session.dispatcher.ask(request);
    statuses[i] = reply.answer.status;
  };
  co_await session.dispatcher.for_each(wanted.size(), ask);
  co_return statuses;
}

Task<SeriesOutcome> prove_in_series(Session& session, GoalSet& goals, const GoalIndexes& wanted,
                                    FactId probe) {
  std::optional<SeriesClaim> claim;
  if (probe != kNoFact && !wanted.empty()) {
    claim = {goals.formulas.truth(false), probe,
             first_budget_of(session) / kProbeBudgetDivisor + 1};
  }
  return ask_each_series(session, goals, wanted, claim);
}

Task<SeriesOutcome> prove_in_another_series(Session& session, const GoalSet& goals,
                                            const GoalIndexes& wanted,
                                            std::uint32_t rungs_climbed) {
  SeriesOutcome outcome = co_await ask_each_series(session, goals, wanted, std::nullopt);
  for (auto& [goal, judgement] : outcome.proofs) judgement.rungs_climbed = rungs_climbed;
  co_return outcome;
}

}  // namespace b17::verifier
