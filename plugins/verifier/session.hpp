// What all the work of one call shares: the request, the stages, and the dispatcher.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "b17/pipeline.hpp"
#include "b17/stages/proving.hpp"
#include "b17/stages/verifier.hpp"
#include "settings.hpp"
#include "solving/dispatcher.hpp"
#include "solving/ladder.hpp"

namespace b17::verifier {

struct Session {
  Session(Pipeline& stages, const Settings& options, Dispatcher& work, const VerifyRequest& asked,
          const std::string& build);

  // On the first rung of a solver in `rules`, with that rung's budget divided by `budget_divisor`,
  // and at most its quick budget.
  SolverRequest first_rung_request(const smt::Query& query, std::size_t solver,
                                   unsigned budget_divisor = 1) const;
  void report_progress(std::size_t more_done, std::size_t more_total);

  Pipeline& pipeline;
  const Settings& settings;
  Dispatcher& dispatcher;
  const VerifyRequest& request;
  std::vector<SolverId> solvers;  // in the order of LadderRules::solvers
  const GoalGenerator& generator;
  const Settler* settler = nullptr;  // null where the policy wants every goal put to solvers
  LadderRules rules;
  bool asks_in_series = false;  // before each goal is asked by itself
  std::string identity;         // a digest of all but the goals that verdicts depend on
  std::size_t goals_done = 0;
  std::size_t goals_known = 0;
};

}  // namespace b17::verifier
