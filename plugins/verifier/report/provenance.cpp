#include "report/provenance.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "b17/kit/roles/signatures.hpp"
#include "b17/stages/front.hpp"
#include "b17/support/digest.hpp"

namespace b17::verifier {
namespace {

void add_stage(const Stage& stage, Report& report) {
  report.stages.push_back({stage.info().name, stage.info().version, stage.info().build});
}

template <typename Role>
void add_stages(Pipeline& pipeline, Report& report) {
  for (const Role* stage : pipeline.all<Role>()) add_stage(*stage, report);
}

void add_solvers(const Session& session, Report& report) {
  Solvers& solvers = session.dispatcher.solvers();
  for (const SolverId id : session.solvers) {
    add_stage(solvers.stage(id), report);
    report.solvers.push_back({solvers.name(id), solvers.stage(id).version(), solvers.sha256(id)});
  }
  report.solver = report.solvers.front().version;
  report.solver_sha256 = report.solvers.front().digest;
  report.budget = solvers.rungs(session.solvers.front())[session.rules.solvers[0].rungs - 1].budget;
}

void add_prelude(const Session& session, const Module& module, Report& report) {
  std::string prelude;
  for (const AxiomProbe& probe : session.generator.axiom_probes())
    prelude += smt::encode(probe.query);
  for (const Item& item : module.items()) {
    if (item.origin != Origin::Core) continue;
    prelude += item.spec_hash;
    if (item.kind == Kind::Lemma) report.core_axioms.emplace_back(item.name);
  }
  std::ranges::sort(report.core_axioms);
  report.prelude = sha256(prelude);
  report.encoding = session.generator.encoding();
}

std::vector<std::string> unsigned_specs(Pipeline& pipeline, const Module& module) {
  std::vector<std::string> names;
  if (const auto* signatures = pipeline.find<Signatures>()) {
    for (const SignatureStatus& status : signatures->status(module, std::nullopt)) {
      if (!status.is_signed) names.emplace_back(status.spec->name);
    }
    return names;
  }
  for (const Item* item : module.own_items()) {
    if (item->kind == Kind::Spec) names.emplace_back(item->name);
  }
  return names;
}

}  // namespace

Report describe_provenance(const Session& session, const Module& module) {
  Report report{.module = std::string(module.name()),
                .input_sha256 = sha256(canonical_text(module.tree().root())),
                .policy = std::string(policy_name(session.rules.policy)),
                .seeds = session.rules.seeds,
                .unsigned_specs = unsigned_specs(session.pipeline, module)};
  add_stages<Parser>(session.pipeline, report);
  add_stages<Checker>(session.pipeline, report);
  add_stages<Rewriter>(session.pipeline, report);
  add_stages<GoalGenerator>(session.pipeline, report);
  if (session.settler != nullptr) add_stages<Settler>(session.pipeline, report);
  add_stages<Verifier>(session.pipeline, report);
  add_solvers(session, report);
  add_prelude(session, module, report);
  return report;
}

}  // namespace b17::verifier
