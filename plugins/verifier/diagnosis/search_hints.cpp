#include "diagnosis/search_hints.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <concepts>
#include <ranges>
#include <string>

#include "b17/kit/loop_view.hpp"
#include "b17/kit/spelling.hpp"
#include "b17/views.hpp"

namespace b17::verifier {
namespace {

using invariants::LoopView;
using invariants::Quantity;

bool has_kind(Term term, std::same_as<Kind> auto... kinds) {
  bool found = false;
  walk(term, [&](Term each) { found = found || is_one_of(each.kind(), kinds...); });
  return found;
}

// A function's application counts, since its definition may hold the quantifier.
bool speaks_of_many(Term term) {
  return has_kind(term, Kind::Forall, Kind::Exists, Kind::Contains, Kind::In, Kind::Apply);
}

// Whether some passes of the loop may have run by the time that the goal must hold.
bool comes_before(Term loop, const GoalSite& site) {
  Term checked_after = site.node;
  if (site.family == Family::InvKeep) {
    while (checked_after && !is_loop(checked_after.kind())) checked_after = checked_after.parent();
    if (!checked_after || checked_after == loop) return false;
  }
  if (is_within(loop, checked_after)) return true;
  if (site.family == Family::Post && site.node.kind() != Kind::Return) return true;
  return loop.span().begin <= site.node.span().begin && is_within(site.node, loop.parent());
}

// The condition of the first `if` of the loop's body that ends by leaving the loop, or no term.
Term exit_condition(const Loop& loop) {
  for (const Term statement : loop.body) {
    if (statement.kind() != Kind::IfStmt) continue;
    const view::If test(statement);
    if (is_one_of(test.then[test.then.size() - 1].kind(), Kind::Return, Kind::Break))
      return test.condition;
  }
  return {};
}

std::string unused_name(const LoopView& loop) {
  std::string name = "k";
  const auto is_taken = [&](const auto& variable) {
    return variable->name == name && (variable->is_visible_at(loop.statement()) ||
                                      is_within(variable->declaration, loop.statement()));
  };
  while (std::ranges::any_of(loop.item().variables, is_taken)) name += '_';
  return name;
}

// That no earlier pass met the condition. There is no node if an invariant can't say so.
build::Node none_so_far(const LoopView& loop, Term condition) {
  const Module& module = loop.module();
  const Loop parts(loop.statement());
  const auto counters = loop.quantities() | std::views::reverse;
  const auto counter = std::ranges::find_if(counters, [](const Quantity& each) {
    return each.step == 1 && each.start && !each.is_length();
  });
  if (counter == counters.end() || has_kind(condition, Kind::Call)) return {};
  if (parts.element && !loop.can_state(parts.source)) return {};

  const std::string name = unused_name(loop);
  const build::Node earlier = build::variable(name);
  bool depends_on_pass = false;
  bool can_be_stated = true;
  const build::Node then = build::copy(condition, [&](Term term) -> build::Node {
    if (term.kind() != Kind::Variable) return {};
    const Variable& variable = module.variable(term);
    const bool is_element = parts.element && module.meaning(parts.element).variable == &variable;
    if (is_element || &variable == counter->variable) {
      depends_on_pass = true;
      return is_element ? build::binary(Kind::Idx, build::copy(parts.source), earlier) : earlier;
    }
    can_be_stated &= loop.sees(variable) && !loop.moves(term);
    return {};
  });
  if (!depends_on_pass || !can_be_stated) return {};

  const build::Node binders = build::Node::list(
      Kind::List, {build::binding(name, build::type(module.types().make(TypeKind::Int)))});
  const build::Node is_earlier =
      build::binary(Kind::And, build::binary(Kind::LessEqual, counter->start, earlier),
                    build::binary(Kind::Less, earlier, counter->term));
  return build::binary(Kind::Forall, binders,
                       build::binary(Kind::Implies, is_earlier, build::unary(Kind::Not, then)));
}

std::string help_for(const LoopView& loop) {
  const Loop parts(loop.statement());
  const Term condition = exit_condition(parts);
  const build::Node invariant = condition ? none_so_far(loop, condition) : build::Node();
  if (!invariant) return "say in an invariant what its earlier passes have ruled out";
  const Spelling spelling = loop.statement().tree().spelling();
  std::string help =
      fmt::format("try `{}`", show(build::unary(Kind::Invariant, invariant), spelling));
  if (parts.index && parts.index.kind() == Kind::Wildcard) {
    help += fmt::format(", and name the loop's index `{}`",
                        show(invariants::index_of(loop.item(), loop.statement()), spelling));
  }
  return help;
}

}  // namespace

std::optional<LoopHint> search_hint(const Module& module, const GoalSite& site,
                                    const std::vector<Term>& claim) {
  if (site.runtime || std::ranges::none_of(claim, speaks_of_many)) return {};
  const std::vector<Term> loops = invariants::loops_of(*site.item);
  for (const Term loop : loops | std::views::reverse) {
    if (!has_kind(loop, Kind::Return, Kind::Break) || !comes_before(loop, site)) continue;
    if (std::ranges::any_of(Loop(loop).invariants, speaks_of_many)) continue;
    return LoopHint{
        .note = fmt::format("no invariant says what the loop at line {} has searched so far",
                            loop.position().line),
        .help = help_for(LoopView(module, *site.item, loop)),
        .lacks_invariant = true};
  }
  return {};
}

}  // namespace b17::verifier
