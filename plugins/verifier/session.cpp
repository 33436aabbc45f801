#include "session.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <utility>

#include "b17/stages/lowering.hpp"
#include "b17/stages/running.hpp"
#include "b17/support/digest.hpp"

namespace b17::verifier {
Session::Session(Pipeline& stages, const Settings& options, Dispatcher& work,
                 const VerifyRequest& asked, const std::string& build)
    : pipeline(stages),
      settings(options),
      dispatcher(work),
      request(asked),
      solvers(work.solvers().chosen(asked.solvers)),
      generator(stages.get<GoalGenerator>()),
      settler(options.policy == Policy::First ? stages.find<Settler>() : nullptr) {
  rules.policy = settings.policy;
  rules.seeds = request.seeds.value_or(request.quick ? 0 : settings.seeds);
  std::string parts = fmt::format("{} {} {} {}", policy_name(rules.policy), rules.seeds,
                                  pipeline.names(Evaluator::kRole).size(), build);
  if (settler != nullptr) parts += identity_of(settler->info());
  for (const StageInfo& lowering : pipeline.infos(Lowerer::kRole)) parts += identity_of(lowering);
  Solvers& all = dispatcher.solvers();
  for (const SolverId id : solvers) {
    // The other policies want each solver's verdict on its whole budget.
    std::vector<Approach> approaches =
        plan_approaches(all.rungs(id), rules.policy == Policy::First);
    if (request.quick) {
      approaches.resize(1);
      if (request.effort == Effort::Full) approaches.front().budget = 0;
    }
    parts += fmt::format("\n{} {}", approaches.size(), all.identity(id));
    rules.solvers.push_back({all.name(id), std::move(approaches)});
  }
  asks_in_series = settings.series && rules.policy == Policy::First && rules.seeds == 0 &&
                   all.stage(solvers.front()).takes_series();
  identity = key_digest(fmt::format("{} {}", parts, asks_in_series));
}

SolverRequest Session::first_rung_request(const smt::Query& query, std::size_t solver,
                                          unsigned budget_divisor) const {
  const SolverId id = solvers[solver];
  const Rung& rung = dispatcher.solvers().rungs(id).front();
  std::uint64_t budget = rung.budget / budget_divisor;
  // These requests only explain a verdict or look for a counterexample, so they are always quick.
  budget = std::min(budget, quick_budget_of(rung));
  return {encoded(query), id, {.budget = budget == rung.budget ? 0 : budget}};
}

void Session::report_progress(std::size_t more_done, std::size_t more_total) {
  goals_done += more_done;
  goals_known += more_total;
  if (request.solving.progress) request.solving.progress(goals_done, goals_known);
}

}  // namespace b17::verifier
