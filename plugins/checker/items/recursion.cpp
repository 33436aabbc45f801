// An item may call itself, with a measure. Contracts and measures count as much as bodies do.
#include <fmt/core.h>

#include <algorithm>

#include "passes.hpp"

namespace b17::checker {
namespace {

void check_self_calls(Context& context, const Item& item) {
  if (!item.recursive || item.measure || item.kind == Kind::Data) return;
  for (const Reference& reference : references_of(context.module, item)) {
    if (reference.target != &item) continue;
    context.reporter.error(reference.site, kMissingMeasure,
                           fmt::format("`{}` calls itself, but has no measure", item.name),
                           "put `(decreases E)` before its body, with an E that each call lowers "
                           "and keeps at least 0");
  }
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
  mark_recursion(context.module, groups);
  for (const Group& group : groups) {
    for (const Item* member : group.members) check_self_calls(context, *member);
    // A cycle of data types has been reported with their declarations.
    if (group.members.size() > 1 && group.members.front()->kind != Kind::Data) {
      report_cycle(context, group);
    }
  }
}

}  // namespace b17::checker
