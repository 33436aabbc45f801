#include "session.hpp"

#include <fmt/core.h>

#include <cstdint>

#include "b17/stages/lowering.hpp"
#include "b17/stages/running.hpp"
#include "b17/support/digest.hpp"

namespace b17::verifier {
namespace {

constexpr std::uint64_t kTrialBudgetDivisor = 25;

}  // namespace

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
    const auto rungs = static_cast<std::uint32_t>(request.quick ? 1 : all.rungs(id).size());
    rules.solvers.push_back({all.name(id), rungs});
    for (const Rung& rung : all.rungs(id)) {
      // The other policies want each solver's verdict on its whole budget.
      if (rules.policy != Policy::First) break;
      rules.solvers.back().trial_budgets.push_back(rung.budget / kTrialBudgetDivisor);
    }
    parts += fmt::format("\n{} {}", rungs, all.identity(id));
  }
  asks_in_series = settings.series && rules.policy == Policy::First && rules.seeds == 0 &&
                   all.stage(solvers.front()).takes_series();
  identity = key_digest(fmt::format("{} {}", parts, asks_in_series));
}

SolverRequest Session::first_rung_request(const smt::Query& query, std::size_t solver,
                                          unsigned budget_divisor) const {
  const SolverId id = solvers[solver];
  const std::uint64_t budget = dispatcher.solvers().rungs(id).front().budget;
  return {encoded(query), id, {.budget = budget_divisor == 1 ? 0 : budget / budget_divisor}};
}

void Session::report_progress(std::size_t more_done, std::size_t more_total) {
  goals_done += more_done;
  goals_known += more_total;
  if (request.solving.progress) request.solving.progress(goals_done, goals_known);
}

}  // namespace b17::verifier
