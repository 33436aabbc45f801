// What the users of a public item must read, they must be able to name.
#include <fmt/core.h>

#include <unordered_set>
#include <vector>

#include "b17/views.hpp"
#include "typing/typing.hpp"

namespace b17::checker {
namespace {

// A function's body is no part of its contract, though a proof may unfold it.
bool is_shown(const Item& item, Term part) {
  if (item.kind == Kind::Data) return !item.is_opaque;
  return !is_one_of(part.kind(), Kind::Decreases, Kind::Body);
}

void report_private(Context& context, const Item& item, const Reference& reference) {
  const Item& hidden = *reference.target;
  Diagnostic& diagnostic = context.reporter.error(
      reference.site, kHidden,
      fmt::format("`{}` is public, but its {} mentions `{}`, which is private", item.name,
                  item.kind == Kind::Data ? "definition" : "contract", hidden.name),
      fmt::format(fmt::runtime(spelt(reference.site, "make `{}` `pub` too, on {}",
                                     "remove the mark `private` from `{}`, on {}")),
                  hidden.name, line_of(hidden.declaration, reference.site)));
  if (!is_infix(reference.site)) return;
  const auto start = hidden.declaration.span().begin;
  diagnostic.suggestions.push_back({start, start, "pub "});
}

}  // namespace

void check_visibility(Context& context, const std::vector<Item*>& items) {
  // One `pub` mends every mention of an item.
  std::unordered_set<const Item*> reported;
  for (const Item* item : items) {
    if (!item->is_public) continue;
    for (const Term part : item->declaration.children()) {
      if (!is_shown(*item, part)) continue;
      for (const Reference& reference : references_in(context.module, part)) {
        const bool is_own = &reference.target->declaration.tree() == &part.tree();
        if (is_own && !reference.target->is_public && reported.insert(reference.target).second) {
          report_private(context, *item, reference);
        }
      }
    }
  }
}

}  // namespace b17::checker
