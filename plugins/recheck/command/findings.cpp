#include "command/findings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <string_view>

#include "b17/kit/formats.hpp"
#include "b17/report.hpp"
#include "b17/support/text.hpp"
#include "b17/support/wording.hpp"

namespace b17::recheck {
namespace {

using Items = std::vector<const RecheckedItem*>;

std::string line_at(Term term, std::string_view message) {
  return printable(fmt::format("{}:{}:{}: {}\n", term.tree().source()->name, term.position().line,
                               term.position().column, message));
}

bool is_kernel_checked(const RecheckedGoal& goal) {
  return goal.confirmed && goal.tier == Tier::KernelChecked;
}

std::string failures(const Items& items, bool asked_kernel) {
  std::string text;
  for (const RecheckedItem* each : items) {
    if (each->lacks_def) {
      text += line_at(each->item->declaration,
                      fmt::format("the spec `{}` has no def", each->item->short_name));
    }
    for (const RecheckedGoal& goal : each->goals) {
      if (asked_kernel ? is_kernel_checked(goal) : goal.confirmed) continue;
      text += line_at(
          goal.site.node,
          fmt::format("not {}: {} {}: {}{}", goal.confirmed ? "kernel-checked" : "confirmed",
                      family_name(goal.site.family), goal.site.id, goal.reason,
                      goal.theorem.empty() ? "" : " (" + goal.theorem + ")"));
    }
  }
  return text;
}

std::string counts(const Items& items, bool asked_kernel) {
  std::size_t goals = 0;
  std::ptrdiff_t confirmed = 0;
  std::ptrdiff_t by_kernel = 0;
  for (const RecheckedItem* item : items) {
    goals += item->goals.size();
    confirmed += std::ranges::count_if(item->goals, &RecheckedGoal::confirmed);
    by_kernel += std::ranges::count_if(item->goals, is_kernel_checked);
  }
  return fmt::format("{} goals, {} checked again", goals, confirmed) +
         (asked_kernel ? fmt::format(", {} kernel-checked", by_kernel) : "");
}

json::array goal_records(const Items& items) {
  json::array records;
  for (const RecheckedItem* each : items) {
    for (const RecheckedGoal& goal : each->goals) {
      json::object record{{"file", goal.site.node.tree().source()->name},
                          {"item", each->item->short_name},
                          {"node", goal.site.id},
                          {"family", family_name(goal.site.family)},
                          {"confirmed", goal.confirmed}};
      if (goal.confirmed) record["tier"] = tier_name(goal.tier);
      if (!goal.reason.empty()) record["reason"] = goal.reason;
      if (!goal.theorem.empty()) record["theorem"] = goal.theorem;
      records.push_back(std::move(record));
    }
  }
  return records;
}

std::vector<std::string> extern_names(const ProofSubject& subject) {
  std::vector<std::string> names;
  for (const Item* item : externs_reached(subject.items)) names.emplace_back(item->name);
  return names;
}

}  // namespace

bool Findings::is_confirmed() const {
  return subject.module && !has_errors(diagnostics) &&
         std::ranges::all_of(own, &RecheckedItem::is_confirmed) &&
         std::ranges::all_of(used, &RecheckedItem::is_confirmed);
}

// Nothing is run here, so a goal that is not confirmed is not tested either, and leaves L0.
Level Findings::level() const {
  if (!subject.module || has_errors(diagnostics)) return Level::L0;
  Level level = asked_kernel && assumed.empty() ? Level::L3K : Level::L3;
  for (const Items* items : {&own, &used}) {
    for (const RecheckedItem* each : *items) {
      if (!std::ranges::all_of(each->goals, &RecheckedGoal::confirmed)) return Level::L0;
      if (!std::ranges::all_of(each->goals, is_kernel_checked)) level = std::min(level, Level::L3);
      if (each->lacks_def) level = Level::L2;
    }
  }
  return level;
}

std::string Findings::text() const {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) text += print(diagnostic);
  if (!subject.module) return text;
  const auto say = [&](const std::string& line) { text += fmt::format("{}: {}\n", file, line); };
  const auto assume = [&](const std::vector<std::string>& names, std::string_view noun) {
    if (!names.empty())
      say(fmt::format("assumes {}: {}", count_of(names.size(), noun), join(names, ", ")));
  };
  text += failures(own, asked_kernel) + failures(used, asked_kernel);
  say(counts(own, asked_kernel));
  if (!used.empty()) {
    say(fmt::format("rests on {} of other modules: {}", count_of(used.size(), "item"),
                    counts(used, asked_kernel)));
  }
  assume(assumed, "library item");
  assume(extern_names(subject), "extern");
  return text;
}

json::object Findings::to_json() const {
  json::array admitted;
  for (const Items* items : {&own, &used}) {
    for (const RecheckedItem* each : *items) {
      if (each->lacks_def) admitted.emplace_back(each->item->name);
    }
  }
  return {{"file", file},
          {"confirmed", is_confirmed()},
          {"level", level_name(level())},
          {"diagnostics", b17::to_json(diagnostics)},
          {"goals", goal_records(own)},
          {"used_goals", goal_records(used)},
          {"admitted", admitted},
          {"library", json_strings(assumed)},
          {"externs", json_strings(extern_names(subject))}};
}

}  // namespace b17::recheck
