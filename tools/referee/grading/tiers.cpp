#include "grading/tiers.hpp"

#include <algorithm>
#include <string>
#include <unordered_map>
#include <utility>

#include "b17/kit/proof_files.hpp"
#include "b17/kit/roles/proof_kernel.hpp"
#include "b17/kit/roles/proofs.hpp"

namespace b17::referee {
namespace {

struct OwnTier {
  Tier tier = Tier::KernelChecked;
  json::array short_goals;

  void lower(Tier to, const GoalSite& site, const std::string& reason) {
    tier = std::min(tier, to);
    short_goals.push_back(json::object{{"node", site.id}, {"reason", reason}});
  }
};
using OwnTiers = std::unordered_map<const Item*, OwnTier>;

void ask_kernel(Pipeline& pipeline, const std::vector<const RecheckedGoal*>& goals,
                const SolvingOptions& solving, OwnTiers& tiers) {
  std::vector<const smt::Query*> problems;
  problems.reserve(goals.size());
  for (const RecheckedGoal* goal : goals) problems.push_back(goal->problem.get());
  auto goal = goals.begin();
  for (const KernelVerdict& verdict : pipeline.get<ProofKernel>().check(
           problems, {.jobs = solving.jobs, .progress = solving.progress})) {
    const GoalSite& site = (*goal++)->site;
    if (!verdict.accepted) tiers.at(site.item).lower(Tier::CheckedAgain, site, verdict.reason);
  }
}

}  // namespace

void require_stages_for(Pipeline& pipeline, Tier tier) {
  if (tier == Tier::SolverTrusted) return;
  pipeline.get<ProofFinder>();
  pipeline.get<Rechecker>().solver(std::nullopt);
  if (tier == Tier::KernelChecked) pipeline.get<ProofKernel>().identify();
}

std::vector<json::object> check_again(Pipeline& pipeline, const ModulePtr& module,
                                      const std::vector<const Item*>& items, Tier wanted,
                                      const SolvingOptions& solving) {
  const bool wants_kernel = wanted == Tier::KernelChecked;
  const std::vector<ProofSubject> subjects{{module, items}};
  const std::string proofs = pipeline.get<ProofFinder>().find(subjects, {.solving = solving});
  const std::vector<RecheckedItem> rechecked = pipeline.get<Rechecker>().recheck(
      subjects, proofs,
      {.jobs = solving.jobs, .with_std = wants_kernel, .keep_problems = wants_kernel});

  OwnTiers tiers;
  std::vector<const RecheckedGoal*> confirmed;
  for (const RecheckedItem& item : rechecked) {
    OwnTier& own = tiers[item.item];
    for (const RecheckedGoal& goal : item.goals) {
      if (goal.confirmed) {
        confirmed.push_back(&goal);
      } else {
        own.lower(Tier::SolverTrusted, goal.site, goal.reason);
      }
    }
  }
  if (wants_kernel) ask_kernel(pipeline, confirmed, solving, tiers);

  std::vector<json::object> results;
  for (const Item* item : items) {
    Tier lowest = wanted;
    json::array short_goals;
    for (const Item* reached : with_reached({item}, wants_kernel)) {
      const OwnTier& own = tiers[reached];
      lowest = std::min(lowest, own.tier);
      if (reached != item && reached->origin != Origin::Core) continue;
      short_goals.insert(short_goals.end(), own.short_goals.begin(), own.short_goals.end());
    }
    results.push_back({{"tier", tier_name(lowest)}, {"short", std::move(short_goals)}});
  }
  return results;
}

}  // namespace b17::referee
