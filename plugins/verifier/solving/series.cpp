#include "solving/series.hpp"

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "proof/vacuity.hpp"

namespace b17::verifier {
namespace {

// A long item then keeps several workers busy, and an edit near its end leaves the rest cached.
constexpr std::size_t kGoalsPerSeries = 32;
// A goal that needs more is rare, and a false one wastes what it is given.
constexpr unsigned kStepThrift = 8;
// With all of a very long path in every series, the cost would grow with its square.
constexpr FactId kRecentFacts = 400;

// The parameters' types, which come first, the contract and the invariants matter at any distance.
bool is_worth_sending(const GoalSet& goals, FactId id, FactId first_wanted) {
  const Fact::Source source = goals.facts[smt::index(id)].source;
  return id < kRecentFacts / 8 || id + kRecentFacts > first_wanted ||
         source == Fact::Source::Requires || source == Fact::Source::Invariant;
}

}  // namespace

void prove_in_series(Session& session, GoalSet& goals, const GoalIndexes& wanted, FactId probe,
                     std::function<void(const SeriesOutcome&)> then) {
  const SolverId solver = session.solvers.front();
  const std::uint64_t budget = session.dispatcher.solvers().rungs(solver).front().budget;
  const auto outcome = std::make_shared<SeriesOutcome>();
  const std::size_t count = (wanted.size() + kGoalsPerSeries - 1) / kGoalsPerSeries;
  const auto ask = [=, &session, &goals](std::size_t number, const Task& done) {
    const std::size_t first = number * kGoalsPerSeries;
    const std::size_t size = std::min(kGoalsPerSeries, wanted.size() - first);
    std::vector<SeriesClaim> claims;
    for (std::size_t i = first; i < first + size; ++i) {
      const Goal& goal = goals.goals[wanted[i]];
      claims.push_back({goal.claim, goal.facts, budget / kStepThrift + 1});
    }
    const bool probes = probe != kNoFact && number == 0;
    if (probes) claims.push_back({goals.formulas.truth(false), probe, budget / kProbeThrift + 1});
    const auto note = [=, &session](const Reply& reply) {
      outcome->interrupted |= reply.answer.status >= smt::Status::Stopped;
      const std::vector<smt::StepAnswer>& answers = reply.answer.series;
      for (std::size_t i = 0; i < std::min(answers.size(), size); ++i) {
        if (answers[i].status != smt::Status::Proved) continue;
        outcome->proofs[wanted[first + i]] = {.verdict = Verdict::Proved,
                                              .proved_by = {session.rules.solvers.front().name},
                                              .units = answers[i].units,
                                              .rungs_climbed = 1,
                                              .cached = reply.cached,
                                              .contradictory = answers[i].contradictory};
      }
      if (probes && answers.size() > size) {
        outcome->probe_found_nothing = answers[size].status != smt::Status::Proved;
      }
      done();
    };
    const auto keep = [&](FactId id) { return is_worth_sending(goals, id, claims.front().facts); };
    session.dispatcher.ask({encoded(make_series(goals, claims, keep)), solver}, note);
  };
  session.dispatcher.for_each(count, ask, [outcome, then = std::move(then)] { then(*outcome); });
}

}  // namespace b17::verifier
