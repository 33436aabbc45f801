// What all the work of one call shares: the request, the stages, and the dispatcher.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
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

  // For a question that only explains a verdict, or looks for a counterexample.
  std::uint64_t explaining_budget(const Rung& rung) const;
  // On the first rung of a solver in `rules`, with that rung's budget divided by `budget_divisor`,
  // and at most its explaining budget.
  SolverRequest first_rung_request(const smt::Query& query, std::size_t solver,
                                   unsigned budget_divisor = 1) const;
  // The same over bit-vectors, if the solver takes them and the question has a bit operation.
  std::optional<SolverRequest> bit_vector_request(const GoalSet& goals,
                                                  const QueryRequest& question, std::size_t solver,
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
