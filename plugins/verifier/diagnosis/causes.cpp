#include "diagnosis/causes.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "diagnosis/data_flow.hpp"

namespace b17::verifier {
namespace {

constexpr std::size_t kSmallestGroup = 3;

struct Cause {
  std::string pattern;  // what the goals of a family must have in common
  VariableSet roots;    // of the values that are checked; none where the pattern says it all
};

// The claim with its numbers and variables blanked out.
std::string shape_of(Term claim) {
  return print(claim, [](Term term) -> std::optional<std::string> {
    if (is_one_of(term.kind(), Kind::Integer, Kind::Variable)) return "_";
    return std::nullopt;
  });
}

Cause cause_of(const Module& module, const DataFlow& flow, const GoalSite& site) {
  switch (site.family) {
    case Family::Post:
    case Family::InvEntry:
    case Family::InvKeep:
    case Family::Term:
    case Family::Panic:
    case Family::Cost:
      return {site.text};
    case Family::Assert:
      return {shape_of(site.node), flow.roots_of(site.node)};
    case Family::Pre:
      if (site.clause) return {node_id(site.clause), flow.roots_of(site.node)};
      // Without a callee, it says that an argument has its parameter's type.
      if (const Item* callee = module.meaning(site.node).item)
        return {std::string(callee->name), flow.roots_of(site.node)};
      break;
    case Family::Bounds:
    case Family::Overflow:
    case Family::Div:
    case Family::Field:
      break;
  }
  return {"", flow.roots_of(site.node)};
}

bool are_same_values(Family family, const VariableSet& one, const VariableSet& other) {
  if (one.empty() || other.empty()) return one == other;
  if (std::ranges::includes(one, other) || std::ranges::includes(other, one)) return true;
  // An accumulator that has no bound overflows whatever is added to it.
  return family == Family::Overflow && std::ranges::any_of(one, [&](const Variable* root) {
           return root->is_mutable && other.contains(root);
         });
}

}  // namespace

std::vector<GoalIndexes> group_by_cause(const Module& module, const GoalSet& goals,
                                        const GoalIndexes& unproved) {
  if (unproved.empty()) return {};
  struct Group {
    VariableSet roots;  // of its first goal
    GoalIndexes goals;
  };
  const DataFlow flow(module, *goals.item);
  std::map<std::pair<Family, std::string>, std::vector<Group>> by_pattern;
  for (const std::uint32_t goal : unproved) {
    const GoalSite& site = goals.goals[goal].site;
    Cause cause = cause_of(module, flow, site);
    std::vector<Group>& alike = by_pattern[{site.family, std::move(cause.pattern)}];
    const auto group = std::ranges::find_if(alike, [&](const Group& each) {
      return are_same_values(site.family, each.roots, cause.roots);
    });
    if (group == alike.end()) {
      alike.push_back({std::move(cause.roots), {goal}});
    } else {
      group->goals.push_back(goal);
    }
  }
  std::vector<GoalIndexes> groups;
  for (const auto& [pattern, alike] : by_pattern) {
    for (const Group& group : alike) {
      if (group.goals.size() >= kSmallestGroup) {
        groups.push_back(group.goals);
      } else {
        for (const std::uint32_t goal : group.goals) groups.push_back({goal});
      }
    }
  }
  std::ranges::sort(groups);
  return groups;
}

}  // namespace b17::verifier
