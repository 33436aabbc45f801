#include "flow/flow.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "b17/kit/analysis.hpp"
#include "b17/views.hpp"
#include "flow/exits.hpp"
#include "flow/owners.hpp"
#include "flow/termination.hpp"
#include "items/costs.hpp"
#include "items/effects.hpp"
#include "items/outside.hpp"

namespace b17::checker {
namespace {

std::string why_no_function(const Item& spec) {
  const auto lent = std::ranges::find(spec.parameters, Holding::Lent, &Variable::holding);
  if (lent != spec.parameters.end()) {
    return fmt::format("it writes its parameter `{}`", (*lent)->name);
  }
  if (spec.effects.diverge) return "it has the effect `diverge`";
  if (!spec.effects.io && !spec.effects.panic)
    return "it makes a handle or lets the host write, so two calls may differ";
  return fmt::format("it has the effect `{}`", spec.effects.io ? "io" : "panic");
}

// Ghost code and pure fns stand for values, so what they apply must always give the same one.
void check_applied_specs(Context& context, const Item& item, Term term, bool needs_value) {
  needs_value = needs_value || is_ghost(context.module, term);
  const Item* callee = term.kind() == Kind::Apply ? context.module.meaning(term).item : nullptr;
  if (needs_value && callee != nullptr && callee->kind == Kind::Spec && !callee->is_function()) {
    const char* user = item.is_pure ? "a pure fn or a constant" : "ghost code";
    context.reporter.error(
        term, kGhostOnly,
        fmt::format("{} can't apply `{}`, since {}", user, callee->written_name,
                    why_no_function(*callee)),
        "only a spec that lends nothing to be written, and has no effect but `alloc`, is a "
        "function: call this one from a def, or state what it computes in a ghost fn");
  }
  for (const Term child : term.children()) check_applied_specs(context, item, child, needs_value);
}

}  // namespace

void check_flow(Context& context, const std::vector<Item*>& functions,
                const std::vector<Group>& groups) {
  const bool is_well_typed = !context.reporter.failed();
  mark_recursion(context.module, groups);
  // What is taken decides what allocates, and the effects decide what must end.
  for (Item* item : functions) {
    if (runs(*item)) flow::check_owners(context, *item, is_well_typed);
  }
  infer_effects(context, functions);
  mark_varying(context, groups);
  for (const Item* item : functions) {
    if (item->def && !has_inferred_effects(*item)) check_effects(context, *item);
    check_cost(context, *item);
    check_applied_specs(context, *item, item->declaration, false);
    if (item->def) check_applied_specs(context, *item, item->def, false);
    if (!item->body || item->kind == Kind::GhostFn) continue;
    flow::check_exits(context, *item);
    flow::check_loop_measures(context, *item);
  }
  for (const Group& group : groups) flow::check_group_measures(context, group);
}

}  // namespace b17::checker
