// `agent impact`: what would break if some items were swapped for others.
#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "b17/kit/edits.hpp"
#include "b17/kit/infix_text.hpp"
#include "b17/support/text.hpp"
#include "notation.hpp"
#include "queries.hpp"

namespace b17::agent {
namespace {

using Labels = std::vector<std::string>;

bool is_among(const Labels& labels, const std::string& label) {
  return std::ranges::find(labels, label) != labels.end();
}

[[noreturn]] void refuse_new_item(const Module& module, const Source& changed,
                                  const std::string& label, const std::vector<ItemOutline>& items) {
  const auto namesake = std::ranges::find_if(items, [&](const ItemOutline& item) {
    return item.name.ends_with(label.substr(label.find(' ')));
  });
  const bool is_other_kind = is_infix(changed) && namesake != items.end();
  throw UsageError(
      fmt::format("{} has `{}`, which module {} lacks; only items that are there can be swapped{}",
                  changed.name, label, module.name(),
                  is_other_kind ? fmt::format(", such as the whole of `{}`", namesake->name) : ""));
}

struct Swaps {
  std::vector<Edit> edits;  // one for each item that differs from its namesake
  std::string uses;         // those that only the changed items have
};

Swaps swaps(const Module& module, const Source& changed) {
  const std::vector<ItemOutline> items = outline_items(module.source()->text);
  Swaps found;
  for (const ItemOutline& item : outline_items(changed.text)) {
    if (std::ranges::count(items, item.hash, &ItemOutline::hash) != 0) continue;
    std::string text = changed.text.substr(item.begin, item.end - item.begin);
    if (is_infix(changed) && item.name.starts_with("use ")) {
      found.uses += "\n" + text;
      continue;
    }
    const auto old = std::ranges::find(items, item.name, &ItemOutline::name);
    if (old == items.end()) refuse_new_item(module, changed, item.name, items);
    found.edits.push_back({.target = old->name, .hash = old->hash, .text = std::move(text)});
  }
  return found;
}

// A position is all that finds a goal in infix, so the other items must stay on their lines.
std::string swapped_infix(std::string text, const std::vector<Edit>& edits) {
  std::vector<ItemOutline> items = outline_items(text);
  std::ranges::reverse(items);
  for (const ItemOutline& old : items) {
    const auto edit = std::ranges::find(edits, old.name, &Edit::target);
    if (edit == edits.end()) continue;
    const auto room = std::count(text.begin() + old.begin, text.begin() + old.end, '\n');
    std::string item =
        std::ranges::count(edit->text, '\n') <= room ? edit->text : on_one_line(edit->text);
    item.append(static_cast<std::size_t>(room - std::ranges::count(item, '\n')), '\n');
    text.replace(old.begin, old.end - old.begin, item);
  }
  return text;
}

// The items whose text names a changed one. A def counts as its spec.
Labels callers_of(const Module& module, const Labels& changed) {
  const auto is_changed = [&](const Item* item) {
    return item->origin == Origin::Own &&
           (is_among(changed, item_label(module, item->declaration)) ||
            (item->def && is_among(changed, item_label(module, item->def))));
  };
  std::set<std::string> callers;
  for (const Item* item : module.own_items()) {
    if (std::ranges::any_of(item->spec_mentions, is_changed)) {
      callers.insert(item_label(module, item->declaration));
    }
    if (std::ranges::any_of(item->impl_mentions, is_changed)) {
      callers.insert(item_label(module, item->def ? item->def : item->declaration));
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
      const std::string label = item_label(*after.module, goal.site.node.item());
      if (is_among(callers, label) != of_callers) continue;
      if (unproved_before.contains(identity_of(goal.site))) continue;
      broken.push_back(json::object{{"node", goal.site.id},
                                    {"family", family_name(goal.site.family)},
                                    {"verdict", goal.verdict_text}});
      if (is_infix(*after.module->source())) broken.back().as_object()["goal"] = goal.site.text;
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

json::object impact(const Session& session, const Input& input, const Input& changed) {
  const ModulePtr module = session.load(input);
  const auto [edits, uses] = swaps(*module, *session.parse_items_for(*module, changed)->source());
  Labels labels;
  for (const Edit& edit : edits) {
    if (is_among(labels, edit.target)) {
      throw UsageError(fmt::format("the changed module has `{}` twice; keep one", edit.target));
    }
    labels.push_back(edit.target);
  }

  const Source& source = *module->source();
  const Checked swapped = check_variant(
      session.pipeline, *module,
      is_infix(source) ? swapped_infix(source.text, edits) + uses : apply_edits(source, edits));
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
