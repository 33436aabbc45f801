#include "report/provenance.hpp"

#include <algorithm>
#include <cstdint>
#include <string_view>

namespace b17::verifier {
namespace {

void add_solvers(const Session& session, Report& report) {
  Solvers& solvers = session.dispatcher.solvers();
  for (const SolverId id : session.solvers) {
    add_stage(solvers.stage(id).info(), report);
    report.solvers.push_back({solvers.name(id), solvers.stage(id).version(), solvers.sha256(id)});
  }
  report.solver = report.solvers.front().version;
  report.solver_sha256 = report.solvers.front().digest;
  std::uint32_t last_rung = 0;
  for (const Approach& approach : session.rules.solvers.front().approaches) {
    if (approach.is_quick || session.request.effort == Effort::Full)
      last_rung = std::max(last_rung, approach.rung);
  }
  report.budget = solvers.rungs(session.solvers.front())[last_rung].budget;
}

}  // namespace

Report describe_provenance(const Session& session, const Module& module) {
  Report report = describe_goal_source(session.pipeline, module);
  report.policy = policy_name(session.rules.policy);
  report.seeds = session.rules.seeds;
  for (const std::string_view role : {Settler::kRole, Verifier::kRole}) {
    if (role == Settler::kRole && session.settler == nullptr) continue;
    for (const StageInfo& stage : session.pipeline.infos(role)) add_stage(stage, report);
  }
  add_solvers(session, report);
  return report;
}

}  // namespace b17::verifier
