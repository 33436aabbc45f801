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
      keep_only_plain(approaches);
      if (request.effort == Effort::Full) approaches.front().budget = 0;
    }
    parts += fmt::format("\n{} {}", approaches.size(), all.identity(id));
    rules.solvers.push_back({all.name(id), std::move(approaches)});
  }
  asks_in_series = settings.series && rules.policy == Policy::First && rules.seeds == 0 &&
                   all.stage(solvers.front()).takes_series();
  identity = key_digest(fmt::format("{} {}", parts, asks_in_series));
}

std::uint64_t Session::explaining_budget(const Rung& rung) const {
  constexpr std::uint64_t kQuickEffortDivisor = 4;
  const bool is_brief = request.effort == Effort::Quick && !request.assess;
  return is_brief ? quick_budget_of(rung) / kQuickEffortDivisor + 1 : quick_budget_of(rung);
}

SolverRequest Session::first_rung_request(const smt::Query& query, std::size_t solver,
                                          unsigned budget_divisor) const {
  const SolverId id = solvers[solver];
  const Rung& rung = dispatcher.solvers().rungs(id).front();
  std::uint64_t budget = rung.budget / budget_divisor;
  budget = std::min(budget, explaining_budget(rung));
  return {encoded(query), id, {.budget = budget == rung.budget ? 0 : budget}};
}

std::optional<SolverRequest> Session::bit_vector_request(const GoalSet& goals,
                                                         const QueryRequest& question,
                                                         std::size_t solver,
                                                         unsigned budget_divisor) const {
  const std::vector<Approach>& approaches = rules.solvers[solver].approaches;
  const auto quick = std::ranges::find(approaches, Strategy::BitVectors, &Approach::strategy);
  if (quick == approaches.end()) return std::nullopt;
  const std::optional<smt::Query> query = generator.bit_vector_query(goals, question);
  if (!query) return std::nullopt;
  return SolverRequest{
      encoded(*query), solvers[solver], {.budget = (quick->budget - 1) / budget_divisor + 1}};
}

void Session::report_progress(std::size_t more_done, std::size_t more_total) {
  goals_done += more_done;
  goals_known += more_total;
  if (request.solving.progress) request.solving.progress(goals_done, goals_known);
}

}  // namespace b17::verifier
