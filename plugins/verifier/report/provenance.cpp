#include "report/provenance.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "b17/kit/provenance.hpp"
#include "b17/kit/roles/signatures.hpp"
#include "b17/stages/front.hpp"
#include "b17/stages/lowering.hpp"
#include "cache/mentions.hpp"

namespace b17::verifier {
namespace {

void add_stage(const StageInfo& stage, Report& report) {
  report.stages.push_back({stage.name, stage.version, stage.build});
}

void add_stages(const Session& session, const Module& module, Report& report) {
  for (const std::string_view role :
       {Parser::kRole, InfixParser::kRole, Checker::kRole, Rewriter::kRole, Lowerer::kRole,
        GoalGenerator::kRole, Settler::kRole, Verifier::kRole}) {
    if (role == Settler::kRole && session.settler == nullptr) continue;
    if (role == InfixParser::kRole && module.subset() != Subset::Two) continue;
    for (const StageInfo& stage : session.pipeline.infos(role)) add_stage(stage, report);
  }
}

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

void add_prelude(const Session& session, const Module& module, Report& report) {
  for (const Item& item : module.items()) {
    if (item.origin == Origin::Core && !item.is_std() && item.kind == Kind::Lemma) {
      report.core_axioms.emplace_back(item.name);
    }
  }
  std::ranges::sort(report.core_axioms);
  report.prelude = prelude_digest(session.generator, module);
  report.encoding = session.generator.encoding();
}

}  // namespace

std::vector<std::string> unsigned_specs(Pipeline& pipeline, const Module& module,
                                        const std::optional<std::string>& allowed_signers) {
  const std::vector<const Item*> own = module.own_items();
  std::vector<const Item*> used = reached_from(own);
  std::erase_if(used, [](const Item* item) { return item->kind != Kind::Spec || item->is_std(); });
  std::vector<std::string> names;
  if (const auto* signatures = pipeline.find<Signatures>()) {
    for (const auto& statuses : {signatures->status(module, allowed_signers),
                                 signatures->status_of_used(module, used, allowed_signers)}) {
      for (const SignatureStatus& status : statuses) {
        if (!status.is_signed) names.emplace_back(status.spec->name);
      }
    }
    return names;
  }
  for (const auto& items : {own, used}) {
    for (const Item* item : items) {
      if (item->kind == Kind::Spec) names.emplace_back(item->name);
    }
  }
  return names;
}

Report describe_provenance(const Session& session, const Module& module) {
  Report report = identify_program(module);
  report.policy = policy_name(session.rules.policy);
  report.seeds = session.rules.seeds;
  report.unsigned_specs = unsigned_specs(session.pipeline, module, std::nullopt);
  add_stages(session, module, report);
  add_solvers(session, report);
  add_prelude(session, module, report);
  return report;
}

}  // namespace b17::verifier
