// An item may call itself, with a measure. Contracts and measures count as much as bodies do.
#include <fmt/core.h>

#include <algorithm>
#include <cstddef>

#include "passes.hpp"

namespace b17::checker {
namespace {

// Each member lists its whole group, which takes quadratic space. A cycle is an error, so only a
// partial module has one, and a longer one is left out of it.
constexpr std::size_t kLargestListedGroup = 1000;

// Gives whether the item names itself.
bool check_self_calls(Context& context, const Item& item) {
  bool found = false;
  for (const Reference& reference : references_of(context.module, item)) {
    if (reference.target != &item) continue;
    found = true;
    if (item.measure || item.kind == Kind::Data) break;
    context.reporter.error(reference.site, kMissingMeasure,
                           fmt::format("`{}` calls itself, but has no measure", item.name),
                           "put `(decreases E)` before its body, with an E that each call lowers "
                           "and keeps at least 0");
  }
  return found;
}

void report_cycle(Context& context, const Group& group) {
  const auto first = std::ranges::min_element(
      group.references, {}, [](const Reference& reference) { return reference.site.span().begin; });
  context.reporter.error(first->site, kCycle,
                         fmt::format("{} call each other", member_names(group)),
                         "an item may call only itself: merge them into one, with a parameter that "
                         "says which is meant");
}

}  // namespace

void check_recursion(Context& context, const std::vector<Group>& groups) {
  for (const Group& group : groups) {
    for (Item* member : group.members) {
      member->recursive = check_self_calls(context, *member) || group.members.size() > 1;
      if (member->recursive && group.members.size() <= kLargestListedGroup) {
        member->group.assign(group.members.begin(), group.members.end());
      }
    }
    // A cycle of data types has been reported with their declarations.
    if (group.members.size() > 1 && group.members.front()->kind != Kind::Data) {
      report_cycle(context, group);
    }
  }
}

}  // namespace b17::checker
