#include "diagnosis/cost_hints.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <utility>

#include "b17/kit/analysis.hpp"
#include "b17/kit/spelling.hpp"
#include "b17/support/text.hpp"
#include "cache/mentions.hpp"

namespace b17::verifier {
namespace {

constexpr std::size_t kMostCallees = 4;
constexpr std::size_t kLongestBound = 100;
constexpr std::uint64_t kFuelPerCallee = 2'000'000;

bool reads_steps(Term term) {
  bool found = false;
  walk(term, [&](Term each) { found = found || each.kind() == Kind::Steps; });
  return found;
}

// The loops and the callees with a written bound that a run may pass on its way to a goal.
struct Way {
  Way(const Module& module, const GoalSite& site) : module_(module), site_(site) {
    // An invariant is kept by its own loop's body, and needs nothing from before it.
    const bool is_kept = site.family == Family::InvKeep;
    Term scope = site.node;
    while (is_kept && scope && !is_loop(scope.kind())) scope = scope.parent();
    if (is_kept && scope) {
      for (const Term part : scope.operands()) visit(part, true);
    } else if (site.item->body) {
      visit(site.item->body, false);
    }
  }

  std::vector<Term> loops;  // the innermost first
  std::vector<const Item*> callees;

 private:
  void visit(Term term, bool is_passed) {
    const bool is_at_end = site_.node == site_.item->def;
    if (is_ghost(module_, term) ||
        (!is_passed && !is_at_end && term.span().begin >= site_.node.span().end)) {
      return;
    }
    const bool is_entered = site_.family == Family::InvEntry && is_within(site_.node, term);
    const bool repeats = is_loop(term.kind()) && !is_entered;
    for (const Term child : term.children()) visit(child, is_passed || repeats);
    if (repeats) loops.push_back(term);
    if (!is_one_of(term.kind(), Kind::Call, Kind::Apply)) return;
    const Item* callee = module_.meaning(term).item;
    if (callee->cost && std::ranges::count(callees, callee) == 0) callees.push_back(callee);
  }

  const Module& module_;
  const GoalSite& site_;
};

// Whether a written invariant speaks of the count, or an inferred one bounds it from above.
bool is_counted(const GoalSet& goals, Term loop) {
  const bool is_infix = loop.tree().spelling() == Spelling::Infix;
  const auto is_inferred_count = [&](const Goal& goal) {
    return goal.site.guess && goal.site.family == Family::InvKeep && goal.site.node == loop &&
           goal.site.text.starts_with(is_infix ? "steps <= " : "(<= (steps-taken) ");
  };
  return std::ranges::any_of(Loop(loop).invariants, reads_steps) ||
         std::ranges::any_of(goals.goals, is_inferred_count);
}

std::vector<std::string> loose_bounds(Runner& runner, const Item& caller,
                                      std::vector<const Item*> callees) {
  std::erase(callees, &caller);
  callees.resize(std::min(callees.size(), kMostCallees));
  std::vector<std::pair<const Item*, CountedRun>> loose;
  for (const Item* callee : callees) {
    if (!callee->body) continue;
    const std::vector<CountedRun> runs = runner.costliest(*callee, kFuelPerCallee);
    const auto has_slack = [](const CountedRun& run) { return run.steps * 9 < run.bound * 8; };
    if (!runs.empty() && has_slack(runs.back())) loose.emplace_back(callee, runs.back());
  }
  std::ranges::stable_sort(loose, [](const auto& one, const auto& other) {
    return one.second.bound * (other.second.steps + 1) >
           other.second.bound * (one.second.steps + 1);
  });
  std::vector<std::string> notes;
  notes.reserve(loose.size());
  for (const auto& [callee, run] : loose) {
    notes.push_back(fmt::format(
        "the bound of `{}` may be too loose: a call is charged `{}`, which is {} where the worst "
        "run found takes {}",
        name_for(caller, *callee), shorten(show(callee->cost), kLongestBound), run.bound.str(),
        run.steps.str()));
  }
  return notes;
}

}  // namespace

bool is_about_steps(const GoalSite& site) {
  if (site.family == Family::Cost) return site.advice.empty() && site.clause == site.item->cost;
  return !site.guess &&
         EnumSet<Family>{Family::InvEntry, Family::InvKeep, Family::Assert}.contains(site.family) &&
         reads_steps(site.node);
}

std::string growth_note(const std::vector<CountedRun>& runs) {
  constexpr std::size_t kSpan = 8;
  if (runs.empty()) return {};
  const CountedRun& large = runs.back();
  const auto is_small = [&](const CountedRun& run) { return run.scale * kSpan <= large.scale; };
  const auto small = std::find_if(runs.rbegin(), runs.rend(), is_small);
  if (runs.rend() - small < 2) return {};
  // It compares what each gains from one size to the next, which a constant in either leaves alone.
  const auto gain = [](const auto& run) {
    return std::pair(run->steps - run[1].steps, run->bound - run[1].bound);
  };
  const auto [steps_then, bound_then] = gain(small);
  const auto [steps_now, bound_now] = gain(runs.rbegin());
  if (std::min({steps_then, bound_then, bound_now}) <= 0 ||
      steps_now * bound_then <= steps_then * bound_now * 3)
    return {};
  return fmt::format(
      "its steps grow faster than the bound: {} of {} on one input, and {} of {} on a larger",
      small->steps.str(), small->bound.str(), large.steps.str(), large.bound.str());
}

CostHint cost_hint(Runner& runner, const GoalSet& goals, std::uint32_t goal, bool is_broken) {
  const GoalSite& site = goals.goals[goal].site;
  const Item& item = *site.item;
  const Way way(runner.module(), site);
  CostHint hint;
  for (const Term loop : way.loops) {
    if (is_broken || is_counted(goals, loop)) continue;
    const auto [line, column] = loop.position();
    const auto is_on_its_line = [&](Term other) {
      return other.position().line == loop.position().line;
    };
    const bool is_alone = std::ranges::count_if(way.loops, is_on_its_line) == 1;
    hint.notes.push_back(fmt::format("the loop at line {}{} has no invariant about `steps`", line,
                                     is_alone ? "" : fmt::format(", column {},", column)));
    hint.help =
        "say in an invariant how many steps the loop has taken so far, such as `steps <= 2 * i`, "
        "or "
        "`steps + bit_length(hi - lo) <= bit_length(n)` where a range halves";
  }
  const std::vector<std::string> loose = loose_bounds(runner, item, way.callees);
  std::ranges::copy(loose, std::back_inserter(hint.notes));
  if (!hint.help.empty()) return hint;
  if (!loose.empty()) {
    hint.help =
        "tighten the callee's bound, or allow for all of it here, since a call costs 1 plus that "
        "bound whatever it really takes";
  } else if (!way.loops.empty() && !is_broken) {
    hint.notes.push_back(
        fmt::format("after the loop at line {}, all that is known of `steps` is in its invariants",
                    way.loops.back().position().line));
  } else if (!way.callees.empty()) {
    hint.notes.emplace_back("a call costs 1 plus its callee's bound, whatever it really takes");
  }
  return hint;
}

}  // namespace b17::verifier
