#include "solving/prover.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "b17/errors.hpp"
#include "b17/kit/nonlinear.hpp"
#include "b17/support/log.hpp"
#include "solving/strategies.hpp"

namespace b17::verifier {
namespace {

// A quick budget is there to bound the wait, and nonlinear units are slow.
constexpr unsigned kNonlinearQuickDivisor = 3;

QueryPtr control_query() {
  smt::Query query;
  query.claim = query.formulas.truth(false);
  return encoded(query);
}

void log_attempt(const GoalSite& site, const Ladder::Step& step, const Reply& reply) {
  constexpr std::array kStrategyNames{"plain",     "shallow",     "deep",
                                      "unbounded", "bit-vectors", "algebraic"};
  log_debug(fmt::format(
      "{} {}: {} on rung {}, seed {}: {} in {} units, {:.3f} s", family_name(site.family), site.id,
      kStrategyNames.at(static_cast<std::size_t>(step.strategy)), step.attempt.rung,
      step.attempt.seed, smt::status_name(reply.answer.status), reply.answer.units, reply.seconds));
}

}  // namespace

Task<> Prover::climb(const GoalIndexes& goals, Reach reach,
                     std::function<void(std::uint32_t)> each) {
  const auto climb_and_tell = [&](std::size_t index) -> Task<> {
    co_await climb_one(goals[index], reach);
    each(goals[index]);
  };
  co_await session_.dispatcher.for_each(goals.size(), climb_and_tell);
}

Task<> Prover::climb_one(std::uint32_t goal, Reach reach) {
  Ladder& ladder = ladders_.at(goal);
  std::map<Strategy, QueryPtr> queries;
  std::set<Strategy> nonlinear;
  for (auto steps = ladder.next(reach); !steps.empty(); steps = ladder.next(reach)) {
    std::vector<Ladder::Step> asking;
    std::vector<SolverRequest> requests;
    for (const Ladder::Step& step : steps) {
      if (!suits(step.strategy, *plain_.item)) {
        ladder.skip(step);
        continue;
      }
      QueryPtr& query = queries[step.strategy];
      if (!query && step.strategy == Strategy::BitVectors) {
        const Goal& own = plain_.goals[goal];
        const auto made =
            session_.generator.bit_vector_query(plain_, {.claim = own.claim, .facts = own.facts});
        if (!made) {
          ladder.skip(step);
          continue;
        }
        query = encoded(*made);
      } else if (!query) {
        const GoalSet& goals = goals_under(step.strategy);
        const smt::Query made =
            query_under(step.strategy, goals,
                        {.claim = goals.goals[goal].claim, .facts = goals.goals[goal].facts});
        if (smt::is_nonlinear(made.formulas)) nonlinear.insert(step.strategy);
        query = encoded(made);
      }
      const bool is_new = asked_
                              .emplace(goal, step.solver, step.attempt.seed, step.attempt.rung,
                                       step.attempt.budget, query->digest)
                              .second;
      if (!is_new && step.strategy != Strategy::Plain) {
        ladder.skip(step);
        continue;
      }
      asking.push_back(step);
      requests.push_back(
          {step.control ? control_query() : query, session_.solvers[step.solver], step.attempt});
      if (step.attempt.budget == 0 || step.is_trial) continue;
      std::uint64_t& budget = requests.back().attempt.budget;
      if (nonlinear.contains(step.strategy)) budget = budget / kNonlinearQuickDivisor + 1;
      if (step.strategy != Strategy::BitVectors) {
        const GoalSet& goals = goals_under(step.strategy);
        budget += reading_allowance(goals, goals.goals[goal], step.attempt.rung);
      }
      asking.back().attempt = requests.back().attempt;
    }
    const std::vector<Reply> replies = co_await session_.dispatcher.ask_all(requests);
    for (std::size_t i = 0; i < asking.size(); ++i) {
      log_attempt(plain_.goals[goal].site, asking[i], replies[i]);
      ladder.record(asking[i], replies[i]);
    }
  }
}

const GoalSet& Prover::goals_under(Strategy strategy) {
  if (strategy == Strategy::Plain) return plain_;
  if (const auto known = others_.find(strategy); known != others_.end()) return known->second;
  GoalSet goals = generate_(strategy);
  const auto id = [](const Goal& goal) -> const std::string& { return goal.site.id; };
  if (!std::ranges::equal(goals.goals, plain_.goals, {}, id, id)) {
    throw Fault("the goal generator gave other goals under another strategy");
  }
  return others_.emplace(strategy, std::move(goals)).first->second;
}

}  // namespace b17::verifier
