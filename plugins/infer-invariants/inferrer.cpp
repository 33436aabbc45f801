#include "inferrer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <b17/kit/loop_view.hpp>
#include <b17/support/text.hpp>
#include <map>
#include <set>

#include "insertions.hpp"
#include "search.hpp"

namespace b17::infer {
namespace {

using Findings = std::map<const Item*, Finding>;

Guesses invariants_of(const std::vector<const Item*>& items, const Findings& findings) {
  Guesses all;
  for (const Item* item : items) {
    const Guesses& own = findings.at(item).invariants;
    all.insert(all.end(), own.begin(), own.end());
  }
  return all;
}

Diagnostic offer(const Item& item, const Finding& finding, bool verifies) {
  const std::string found = count_of(finding.invariants.size(), "inferred invariant");
  Diagnostic warning = diagnostic_at(
      finding.invariants.front().loop, "W-INFERRED",
      verifies ? fmt::format("`{}` verifies with {}", item.name, found)
               : fmt::format("{} would prove {} of the {} of `{}`", found, finding.mended,
                             count_of(finding.unproved, "unproved goal"), item.name),
      verifies ? "make this change to the file, and it will verify without this stage"
               : "make this change to the file, then mend what is left");
  warning.severity = Severity::Warning;
  for (const Guess& guess : finding.invariants) {
    warning.notes.push_back(fmt::format("line {}: {}", guess.loop.position().line, text_of(guess)));
  }
  if (finding.cut_short) warning.notes.emplace_back("the search stopped at the stage's `effort`");
  warning.repairs = edits_for(finding.invariants);
  return warning;
}

}  // namespace

Rewritten Inferrer::rewrite(const ModulePtr& module) {
  Items items = module->own_items();
  std::erase_if(items, [](const Item* item) { return invariants::loops_of(*item).empty(); });
  items = failing(module, items, true);
  if (items.empty()) return {};

  Guesses guesses;
  for (const Item* item : items) {
    const Guesses own = guess_invariants(*module, *item, settings_.guesses);
    guesses.insert(guesses.end(), own.begin(), own.end());
  }
  const Draft draft(pipeline_, *module, std::move(guesses));
  if (!draft.module()) return {};
  Findings findings;
  for (const Item* item : items) {
    // They are chosen without the draft's invariants, most of which are false.
    const b17::Guesses routine =
        pipeline_.get<Verifier>().choose_guesses(*module, *item, settings_.solving);
    Oracle oracle(pipeline_, settings_, draft, *draft.module()->find(item->name), routine);
    findings[item] = search(oracle, draft.guesses());
  }
  std::erase_if(items, [&](const Item* item) { return findings[item].invariants.empty(); });

  // Only the verifier's word counts. An item that still fails keeps its text, so that its
  // diagnostics fit the author's file.
  const auto with_invariants = [&](const Items& chosen) {
    return Draft(pipeline_, *module, invariants_of(chosen, findings)).module();
  };
  Items mended = items;
  std::erase_if(mended, [&](const Item* item) { return !findings[item].suffices; });
  if (!mended.empty()) {
    for (const Item* item : failing(with_invariants(mended), mended, false))
      std::erase(mended, item);
  }

  Rewritten result;
  if (!mended.empty()) result.text = with_invariants(mended)->source()->text;
  for (const Item* item : items) {
    const bool verifies = std::ranges::find(mended, item) != mended.end();
    result.diagnostics.push_back(offer(*item, findings[item], verifies));
  }
  sort_by_position(result.diagnostics);
  return result;
}

Inferrer::Items Inferrer::failing(const ModulePtr& module, const Items& items, bool quick) const {
  if (items.empty()) return {};
  VerifyRequest request{
      .solving = settings_.solving, .seeds = 0, .items = Items(), .explain = false, .quick = quick};
  for (const Item* item : items) request.items->push_back(module->find(item->name));
  std::set<std::string_view> names;
  for (const GoalResult& goal : pipeline_.get<Verifier>().verify(module, request).goals) {
    if (goal.verdict != Verdict::Proved) names.insert(goal.site.item->name);
  }
  Items failed = items;
  std::erase_if(failed, [&](const Item* item) { return !names.contains(item->name); });
  return failed;
}

}  // namespace b17::infer
