// `agent cost`, and the repair for a loop that lacks an invariant about `steps`.
#include <fmt/format.h>

#include <algorithm>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "b17/kit/edits.hpp"
#include "b17/kit/formats.hpp"
#include "b17/kit/loop_view.hpp"
#include "b17/kit/proof_files.hpp"
#include "b17/kit/proving_flags.hpp"
#include "b17/kit/spelling.hpp"
#include "cost/quantities.hpp"
#include "cost/search.hpp"
#include "queries.hpp"
#include "repairs.hpp"

namespace b17::agent {
namespace {

using cost::Finding;
using cost::GoalTexts;

// Callees that get a bound on the way.
constexpr std::size_t kMostBounds = 16;
constexpr std::uint64_t kFuel = 24'000'000;
constexpr std::uint32_t kDepth = 20'000;

// Says why there is none.
struct NoBound {
  std::string reason;
};

GoalTexts other_failures(const Verification& verification, const Item& item) {
  GoalTexts keys;
  for (const GoalResult& goal : verification.goals) {
    if (goal.site.item == &item && goal.verdict != Verdict::Proved &&
        !cost::is_about_steps(goal.site)) {
      keys.emplace(goal.site.family, goal.site.text);
    }
  }
  return keys;
}

// Gives bounds to one def after another, each in the text that the last one left.
class Proposer {
 public:
  Proposer(const Session& session, ModulePtr module)
      : session_(session), module_(std::move(module)) {}

  // Throws NoBound.
  json::object propose(const std::string& name) {
    json::object answer = bound(name);
    require_proved(*module_->find(name), false);
    answer["callees"] = std::move(callees_);
    answer["edits"] = std::move(edits_);
    return answer;
  }

 private:
  json::object bound(const std::string& name) {
    refuse_if_hopeless(*module_->find(name));
    while (const Item* callee = cost::sketch(*module_, *module_->find(name), {}).unbounded_callee) {
      if (callee->origin != Origin::Own || !callee->body || ++bounds_ > kMostBounds) break;
      const std::string callee_name(callee->name);
      try {
        json::object answer = bound(callee_name);
        callees_.push_back(std::move(answer));
      } catch (const NoBound& none) {
        throw NoBound{fmt::format("it calls `{}`, which has no `cost`, and for that one {}",
                                  callee_name, none.reason)};
      }
    }
    const ModulePtr module = module_;
    const Item& item = *module->find(name);
    const Verification before = verdicts({&item}, Effort::Quick);
    const GoalTexts hard = other_failures(before, item);
    const bool has_bound = item.cost && before.verified;
    if (!hard.empty()) require_proved(item, true);
    cost::Search search(session_, *module, item, hard);
    const std::optional<Finding> finding = search.find_bound();
    if (!finding) {
      if (has_bound) return describe(item, {build::copy(item.cost)});
      require_proved(item, true);
      throw NoBound{search.obstacle()};
    }
    const ModulePtr edited =
        check_variant(session_.pipeline, *module, apply_edits(*module->source(), finding->edits))
            .module;
    if (has_bound && !is_tighter(edited, item)) return describe(item, {build::copy(item.cost)});
    for (const Edit& edit : finding->edits) edits_.push_back(to_json(edit));
    module_ = edited;
    return describe(item, *finding);
  }

  // Whether the item's new bound grows more slowly than its present one, or else is less on a large
  // input. It is taken to be if there is nothing to run.
  bool is_tighter(const ModulePtr& edited, const Item& item) const {
    const auto growth = [](const Module& module, const Item& of) {
      return cost::polynomial_of(module, build::copy(of.cost)).growth();
    };
    const auto order = growth(*edited, *edited->find(item.name)) <=> growth(*module_, item);
    if (std::is_neq(order)) return std::is_lt(order);
    auto* evaluator = session_.pipeline.find<Evaluator>();
    auto* source = session_.pipeline.find<InputSource>();
    if (evaluator == nullptr || source == nullptr) return true;
    const std::vector<CountedRun> runs =
        source->costliest(module_, item, *evaluator->load(module_), kFuel);
    if (runs.empty()) return true;
    const Trace trace =
        evaluator->load(edited)->run(*edited->find(item.name), runs.back().input,
                                     {.max_steps = kFuel, .max_depth = kDepth, .count_cost = true});
    return !trace.cost_bound || *trace.cost_bound < runs.back().bound;
  }

  static json::object describe(const Item& item, const Finding& finding) {
    const Spelling spelling = item.declaration.tree().spelling();
    json::array invariants;
    for (const cost::Claim& claim : finding.claims) {
      json::object entry{{"invariant", show(claim.invariant, spelling)}};
      if (claim.snapshot) entry["after"] = show(claim.snapshot, spelling);
      invariants.push_back(std::move(entry));
    }
    json::object answer{{"item", item.name}, {"bound", show(finding.bound, spelling)}};
    if (item.cost && !finding.edits.empty()) answer["replaces"] = show(item.cost);
    answer["invariants"] = std::move(invariants);
    return answer;
  }

  static void refuse_if_hopeless(const Item& item) {
    if (item.effects.diverge) throw NoBound{"it has the effect `diverge`, so it need not end"};
    const auto hides_count = [](const auto& variable) { return variable->name == "steps"; };
    const auto is_while = [](Term loop) { return loop.kind() == Kind::While; };
    if (std::ranges::any_of(item.variables, hides_count) &&
        std::ranges::any_of(invariants::loops_of(item), is_while)) {
      throw NoBound{"its variable `steps` hides the count that an invariant must read; rename it"};
    }
  }

  Verification verdicts(std::vector<const Item*> items, Effort effort) const {
    Session session = session_;
    session.proving.effort = effort;
    return session.verdicts(module_, std::move(items));
  }

  // A goal may assume those before it and its callees' contracts, so a bound is proved only if all
  // of those are. Before the def has its bound, its own goals about steps don't count.
  void require_proved(const Item& item, bool is_before) const {
    const std::vector<const Item*> items = with_reached({&item}, false);
    for (const Item* each : items) {
      if (each->kind == Kind::Spec && !each->def && !each->is_extern) {
        throw NoBound{fmt::format("it rests on `{}`, which has no def", each->written_name)};
      }
    }
    for (const GoalResult& goal : verdicts(items, Effort::Full).goals) {
      const GoalSite& site = goal.site;
      if (goal.verdict == Verdict::Proved ||
          (is_before && site.item == &item && cost::is_about_steps(site)))
        continue;
      throw NoBound{fmt::format(
          "a bound would rest on the {} goal `{}` in `{}`, which is not proved; mend that first",
          family_name(site.family), site.text, site.item->written_name)};
    }
  }

  const Session& session_;
  ModulePtr module_;
  json::array callees_;
  json::array edits_;
  std::size_t bounds_ = 0;
};

ModulePtr module_with(const Session& session, const Input& input, std::string_view name) {
  const std::vector<Target> targets = session.targets(input);
  if (targets.size() == 1 && targets.front().uses.empty()) return session.load(input);
  const std::vector<Target> homes = targets_with_item(session.pipeline, targets, name);
  if (homes.size() > 1) {
    throw UsageError(fmt::format("several modules have a `{}`; give the file of one", name));
  }
  Checked checked = check_target(session.pipeline, homes.front());
  if (checked.module) return checked.module;
  throw BadProgram(homes.front().source->name + " fails tier 0", std::move(checked.diagnostics));
}

}  // namespace

json::object propose_cost(const Session& session, const Input& input, std::string_view name) {
  const ModulePtr module = module_with(session, input, name);
  const Item& item = item_named(*module, name);
  if (module->subset() != Subset::Two) {
    throw UsageError(
        "`cost` is part of B17-2; give `--subset 2`, or convert the file with `b17c fmt --to "
        "babel`");
  }
  if (item.origin != Origin::Own || item.is_constant || !(item.def || item.is_pure)) {
    throw UsageError(
        fmt::format("`{}` has no def in this module, and so no steps to bound", item.written_name));
  }
  try {
    json::object answer = Proposer(session, module).propose(std::string(item.name));
    answer["file"] = module->source()->name;
    return answer;
  } catch (const NoBound& none) {
    return {
        {"item", item.name}, {"bound", nullptr}, {"reason", "no bound was found: " + none.reason}};
  }
}

void try_steps_invariants(const Session& session, Verification& verification) {
  if (verification.verified || !verification.trusted) return;
  for (const Item* item : verification.module->own_items()) {
    if (!item->counts_steps || invariants::loops_of(*item).empty()) continue;
    std::vector<Diagnostic*> open;
    bool is_wrong = false;
    for (const GoalResult& goal : verification.goals) {
      if (goal.site.item != item || goal.verdict == Verdict::Proved) continue;
      is_wrong = is_wrong || !goal.site.advice.empty() ||
                 (goal.counterexample && goal.counterexample->reproduced.value_or(false));
      for (Diagnostic& diagnostic : verification.diagnostics) {
        const bool is_its_own = diagnostic.proof && diagnostic.node == goal.site.id &&
                                diagnostic.proof->goal == goal.site.text;
        if (is_its_own && cost::is_about_steps(goal.site)) open.push_back(&diagnostic);
      }
    }
    if (open.empty() || is_wrong) continue;
    const std::optional<Finding> finding =
        cost::Search(session, *verification.module, *item, other_failures(verification, *item))
            .find_invariants();
    for (Diagnostic* diagnostic : open) {
      if (finding) diagnostic->repairs = finding->edits;
    }
  }
}

}  // namespace b17::agent
