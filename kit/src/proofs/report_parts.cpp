#include "b17/kit/report_parts.hpp"

#include <algorithm>
#include <cstddef>
#include <map>
#include <set>

#include "b17/kit/proof_files.hpp"
#include "b17/kit/provenance.hpp"
#include "b17/kit/roles/proof_kernel.hpp"
#include "b17/kit/roles/signatures.hpp"
#include "b17/kit/spelling.hpp"
#include "b17/pipeline.hpp"
#include "b17/stages/lowering.hpp"

namespace b17 {
namespace {

void add_stages_in(Pipeline& pipeline, std::string_view role, Report& report) {
  for (const StageInfo& stage : pipeline.infos(role)) add_stage(stage, report);
}

void add_rechecked_goals(const RecheckedItem& item, Report& report) {
  for (const RecheckedGoal& goal : item.goals) {
    const Report::Entry entry{goal.site.id, goal.site.family};
    if (!goal.confirmed) {
      report.failed.push_back({entry, "not confirmed: " + goal.reason});
      report.untested.push_back(entry);
      continue;
    }
    report.proved.push_back({entry, {report.solvers.front().name}, goal.tier});
    if (goal.tier == Tier::KernelChecked) report.proved.back().by.push_back(report.kernel->name);
  }
}

// A goal may assume those before it, and the contracts of all that its item reaches. No closure is
// worked out here, so a goal counts only if all of those items are confirmed whole.
bool is_closed(const Item& item, const std::set<const Item*>& unconfirmed) {
  return unconfirmed.empty() ||
         std::ranges::none_of(with_reached({&item}, true),
                              [&](const Item* other) { return unconfirmed.contains(other); });
}

void add_unclosed_goals(const RecheckedItem& item, Report& report) {
  for (const RecheckedGoal& goal : item.goals) {
    const Report::Entry entry{goal.site.id, goal.site.family};
    if (goal.confirmed) report.uncounted.push_back(entry);
    if (goal.site.runtime && entry.family <= Family::Field) report.may_abort.push_back(entry);
  }
}

}  // namespace

void add_stage(const StageInfo& stage, Report& report) {
  report.stages.push_back({stage.name, stage.version, stage.build});
}

std::vector<std::string> unsigned_specs(Pipeline& pipeline, const Module& module,
                                        const std::optional<std::string>& allowed_signers) {
  const std::vector<const Item*> own = module.own_items();
  std::vector<const Item*> used = with_reached(own, true);
  used.erase(used.begin(), used.begin() + std::ssize(own));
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

Report describe_goal_source(Pipeline& pipeline, const Module& module) {
  Report report = identify_program(module);
  report.unsigned_specs = unsigned_specs(pipeline, module, std::nullopt);
  for (const std::string_view role : {Parser::kRole, InfixParser::kRole, Checker::kRole,
                                      Rewriter::kRole, Lowerer::kRole, GoalGenerator::kRole}) {
    if (role == InfixParser::kRole && module.subset() != Subset::Two) continue;
    add_stages_in(pipeline, role, report);
  }
  for (const Item& item : module.items()) {
    if (item.origin == Origin::Core && !item.is_std() && item.kind == Kind::Lemma) {
      report.core_axioms.emplace_back(item.name);
    }
  }
  std::ranges::sort(report.core_axioms);
  const GoalGenerator& generator = pipeline.get<GoalGenerator>();
  report.prelude = prelude_digest(generator, module);
  report.encoding = generator.encoding();
  return report;
}

Report describe_recheck(Pipeline& pipeline, const Target& target, const ProofSubject& subject,
                        const std::vector<const RecheckedItem*>& items, const Solver& solver,
                        const std::optional<Report::StageDigest>& kernel) {
  // A report on a member of a project names only what that member uses.
  const bool is_member = subject.module == target.linked;
  const ModulePtr alone = is_member ? check_target(pipeline, target).module : subject.module;
  Report report = describe_goal_source(pipeline, *alone);
  report.lockfile_sha256 = target.lockfile_sha256;
  report.policy = "recheck";
  report.solver = solver.version();
  report.solver_sha256 = solver.sha256();
  report.solvers = {{solver.info().name, report.solver, report.solver_sha256}};
  report.budget = solver.rungs().back().budget;
  report.kernel = kernel;
  add_stages_in(pipeline, Rechecker::kRole, report);
  add_stage(solver.info(), report);
  if (kernel) add_stage(pipeline.get<ProofKernel>(kernel->name).info(), report);

  std::map<SourcePtr, Report::UsedModule*> modules;
  for (std::size_t i = 0; i < report.uses.size(); ++i) {
    modules.emplace(alone->used_trees()[i]->source(), &report.uses[i]);
  }
  const auto is_own = [&](const Item& item) {
    return std::ranges::count(subject.items, &item) > 0;
  };
  const auto name_of = [&](const Item& item) { return is_own(item) ? item.short_name : item.name; };
  std::set<const Item*> unconfirmed;
  for (const RecheckedItem* each : items) {
    if (!each->is_confirmed()) unconfirmed.insert(each->item);
  }
  for (const RecheckedItem* each : items) {
    const Item& item = *each->item;
    add_rechecked_goals(*each, report);
    const bool counts = is_closed(item, unconfirmed);
    if (!counts) add_unclosed_goals(*each, report);
    if (each->lacks_def || (!is_own(item) && !each->is_confirmed())) {
      report.admitted.emplace_back(name_of(item));
    }
    if (item.cost && is_own(item)) {
      report.costs.push_back({std::string(name_of(item)), show(item.cost), counts && item.body});
    }
    const auto used = modules.find(item.declaration.tree().source());
    if (used != modules.end() && item.kind != Kind::Data) {
      used->second->assessed.emplace_back(item.name);
    }
  }
  for (Report::UsedModule& used : report.uses) std::ranges::sort(used.assessed);
  for (const Item* item : externs_reached(subject.items))
    report.externs.emplace_back(name_of(*item));
  std::ranges::sort(report.externs);
  return report;
}

}  // namespace b17
