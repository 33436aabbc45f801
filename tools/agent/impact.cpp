// `agent impact`: what would break if some items were swapped for others.
#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "b17/kit/edits.hpp"
#include "b17/support/text.hpp"
#include "b17/views.hpp"
#include "queries.hpp"

namespace b17::agent {
namespace {

using Labels = std::vector<std::string>;

bool is_among(const Labels& labels, const std::string& label) {
  return std::ranges::find(labels, label) != labels.end();
}

// One edit for each item that differs from its namesake.
std::vector<Edit> swaps(const Module& module, const Tree& changed) {
  const Terms items = items_of(module.tree());
  std::vector<Edit> edits;
  for (const Term item : items_of(changed)) {
    const auto old = std::ranges::find(items, item_label(item), item_label);
    if (old == items.end()) {
      throw UsageError(
          fmt::format("{} has `{}`, which module {} lacks; only items that are there "
                      "can be swapped",
                      changed.source()->name, item_label(item), module.name()));
    }
    if (print(*old) != print(item)) edits.push_back(replace_edit(*old, std::string(item.text())));
  }
  return edits;
}

// The items whose text names a changed one. A def counts as its spec.
Labels callers_of(const Module& module, const Labels& changed) {
  const auto is_changed = [&](const Item* item) {
    return is_among(changed, item_label(item->declaration)) ||
           (item->def && is_among(changed, item_label(item->def)));
  };
  std::set<std::string> callers;
  for (const Item* item : module.own_items()) {
    if (std::ranges::any_of(item->spec_mentions, is_changed)) {
      callers.insert(item_label(item->declaration));
    }
    if (std::ranges::any_of(item->impl_mentions, is_changed)) {
      callers.insert(item_label(item->def ? item->def : item->declaration));
    }
  }
  return {callers.begin(), callers.end()};
}

std::pair<std::string, Family> identity_of(const GoalSite& site) {
  std::string id;
  for (const std::string& word : split(site.id, ' ')) id += word.substr(0, word.find('@')) + " ";
  return {id, site.family};
}

json::array broken_goals(const Verification& before, const Verification& after,
                         const Labels& callers) {
  std::set<std::pair<std::string, Family>> unproved_before;
  for (const GoalResult& goal : before.goals) {
    if (goal.verdict != Verdict::Proved) unproved_before.insert(identity_of(goal.site));
  }
  json::array broken;
  for (const bool of_callers : {true, false}) {
    for (const GoalResult& goal : after.goals) {
      if (goal.verdict == Verdict::Proved) continue;
      if (is_among(callers, item_label(goal.site.node.item())) != of_callers) continue;
      if (unproved_before.contains(identity_of(goal.site))) continue;
      broken.push_back(json::object{{"node", goal.site.id},
                                    {"family", family_name(goal.site.family)},
                                    {"verdict", goal.verdict_text}});
    }
  }
  return broken;
}

// The old versions of the items that now have an unproved goal; the others need no comparing.
std::vector<const Item*> items_to_compare(const Module& old, const Verification& after) {
  std::vector<const Item*> items;
  for (const GoalResult& goal : after.goals) {
    if (goal.verdict == Verdict::Proved) continue;
    const Item* item = old.find(goal.site.item->name);
    if (item != nullptr && std::ranges::find(items, item) == items.end()) items.push_back(item);
  }
  return items;
}

}  // namespace

std::string item_label(Term item) {
  return fmt::format("{} {}", keyword(item.kind()), view::Item(item).name.text());
}

Terms items_of(const Tree& tree) { return view::Module(tree.root()).items; }

json::object impact(const Session& session, const Input& input, const Input& changed) {
  const ModulePtr module = session.load(input);
  const std::vector<Edit> edits = swaps(*module, *session.parse(changed, module->subset()));
  Labels labels;
  for (const Edit& edit : edits) {
    if (is_among(labels, edit.target)) {
      throw UsageError(fmt::format("the changed module has `{}` twice; keep one", edit.target));
    }
    labels.push_back(edit.target);
  }

  const Checked swapped =
      check_variant(session.pipeline, *module, apply_edits(*module->source(), edits));
  if (!swapped.module) {
    return {{"changed", json_strings(labels)}, {"tier0", diagnostics_json(swapped.diagnostics)}};
  }
  const Verification after = session.verdicts(swapped.module, swapped.module->own_items());
  const Verification before = session.verdicts(module, items_to_compare(*module, after));
  const Labels callers = callers_of(*swapped.module, labels);
  return {{"changed", json_strings(labels)},
          {"callers", json_strings(callers)},
          {"broken", broken_goals(before, after, callers)}};
}

}  // namespace b17::agent
