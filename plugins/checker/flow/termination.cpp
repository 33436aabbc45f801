#include "flow/termination.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <vector>

#include "b17/kit/analysis.hpp"
#include "b17/kit/measures.hpp"
#include "b17/views.hpp"

namespace b17::checker::flow {
namespace {

bool is_typed(const Module& module, Term expression) {
  bool typed = static_cast<bool>(module.type_of(expression));
  walk(expression, [&](Term part) {
    const Type type = module.type_of(part);
    typed =
        typed && (type ? !is_invalid(type) : !is_one_of(part.kind(), Kind::Variable, Kind::Apply));
  });
  return typed;
}

bool has_typed_parameters(const Item& item) {
  return std::ranges::all_of(
      item.parameters, [](const Variable* each) { return each->type && !is_invalid(each->type); });
}

// The first place where an item names a member of its group.
Term first_call(const Module& module, const Item& item) {
  for (const Reference& reference : calls_of(module, item)) {
    if (std::ranges::count(item.group, reference.target) != 0) return reference.site;
  }
  return view::Item(item.declaration).name;
}

std::string measure_advice(Term at, bool may_diverge) {
  return fmt::format(
      "write `{}` before its body, with an E that falls each time and stays at least 0{}",
      spelt(at, "decreases E", "(decreases E)"),
      may_diverge ? "; or declare the effect `diverge`" : "");
}

void visit_loops(Context& context, const Item& item, Term term, bool in_ghost_code) {
  in_ghost_code = in_ghost_code || is_ghost(term.kind());
  if (term.kind() == Kind::While && (in_ghost_code || !item.effects.diverge)) {
    const Loop loop(term);
    if (in_ghost_code && item.kind != Kind::Lemma && !falls_through(term)) {
      context.reporter.error(term, kMissingMeasure, "this ghost loop can never end",
                             "give it a condition that can fail, or a `break`");
    } else if (!loop.measure && is_typed(context.module, loop.condition) &&
               !can_guess_measure(context.module, term)) {
      context.reporter.error(term, kMissingMeasure,
                             "this loop has no measure, and its condition suggests none",
                             measure_advice(term, !in_ghost_code));
    }
  }
  for (const Term child : term.children()) {
    if (!is_expression(child.kind())) visit_loops(context, item, child, in_ghost_code);
  }
}

}  // namespace

void check_group_measures(Context& context, const Group& group) {
  const Item& first = *group.members.front();
  if (!first.recursive || first.kind == Kind::Data) return;
  if (first.group.empty()) {
    context.reporter.error(
        view::Item(first.declaration).name, kCycle,
        fmt::format("{} call each other, but a group may have at most {} members",
                    member_names(group), kLargestGroup),
        "break the cycle, or merge some of them");
    return;
  }
  for (const Item* member : group.members) {
    const std::string recurses =
        group.members.size() == 1 ? fmt::format("`{}` refers to itself", member->name)
                                  : fmt::format("`{}` is recursive, since {} refer to each other",
                                                member->name, member_names(group));
    if (member->is_extern) {
      context.reporter.error(first_call(context.module, *member), kCycle, "the extern " + recurses,
                             "write its contract without it, naming its result instead");
    } else if (member->is_constant) {
      context.reporter.error(first_call(context.module, *member), kCycle,
                             "the constant " + recurses,
                             "give it a value that doesn't depend on it");
    } else if (!member->measure && !member->effects.diverge && has_typed_parameters(*member) &&
               !can_guess_measure(context.module, *member)) {
      const Term site = first_call(context.module, *member);
      context.reporter.error(site, kMissingMeasure,
                             recurses + ", but has no measure, and its parameters suggest none",
                             measure_advice(site, member->kind == Kind::Spec));
    }
  }
}

void check_loop_measures(Context& context, const Item& item) {
  visit_loops(context, item, item.body, item.kind == Kind::Lemma);
}

}  // namespace b17::checker::flow
