// Places, and the assignments to them.
#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "b17/support/text.hpp"
#include "b17/views.hpp"
#include "resolve/resolution.hpp"

namespace b17::checker::resolving {
namespace {

bool is_place_step(Kind kind) { return view::is_projection(kind) || kind == Kind::Slice; }

Term start_of_place(Term term) {
  while (is_place_step(term.kind())) term = term[1];
  return term;
}

Node steps_of_place(Resolution& state, Term term) {
  if (term.is_atom()) return same(term);
  Nodes parts = {steps_of_place(state, term[1])};
  for (const Term selector : term.children(2)) parts.push_back(expression(state, selector));
  return form(term.kind(), std::move(parts), term);
}

// The place with each index in a variable of its own, whose `let` is added to `lets`.
Node with_named_indexes(Resolution& state, const Node& target, Nodes& lets) {
  if (target.is_atom()) return target;
  Nodes parts = target.children();
  parts[1] = with_named_indexes(state, parts[1], lets);
  for (std::size_t at = 2; at < parts.size(); ++at) {
    if (!is_expression(parts[at].kind()) || parts[at].kind() == Kind::Integer) continue;
    const Term origin = parts[at].origin();
    const std::string name = state.symbols.fresh("t");
    lets.push_back(
        form(state.is_ghost ? Kind::GhostLet : Kind::Let,
             {atom(Kind::Name, name, origin), atom(Kind::InferredType, "_", origin), parts[at]},
             origin));
    parts[at] = atom(Kind::Variable, name, origin);
  }
  return list(target.kind(), std::move(parts), target.origin());
}

Node stored(const Resolution& state, const Node& target, const Node& value, Term at) {
  if (state.is_ghost) return form(Kind::GhostSet, {target, value}, at);
  if (target.kind() != Kind::Idx) return form(Kind::Set, {target, value}, at);
  return form(Kind::SetIdx, {target.children()[1], target.children()[2], value}, at);
}

// `(a, b) = e;`.
Node several_at_once(Resolution& state, Term term) {
  std::vector<std::string> names;
  std::string writes;
  for (const Term part : term[1].operands()) {
    names.push_back(state.symbols.fresh("new"));
    writes += fmt::format(" {} = {};", part.written(), names.back());
  }
  state.reporter
      .error(
          term[1], kWrongType, "an assignment writes one place",
          "bind the new values with one `let`, then assign each; `v.swap(i, j)` swaps two elements")
      .suggestions.push_back(replacing(
          term, fmt::format("let ({}) = {};{}", join(names, ", "), term.back().written(), writes)));
  return form(Kind::Block, {}, term);
}

}  // namespace

Node place(Resolution& state, Term term) {
  const Term root = start_of_place(term);
  if (root.kind() != Kind::Variable) {
    state.reporter.error(term, kWrongType, "this is a value, and only a place can be written",
                         "put it in a `var` first; a place is a variable, or a part of one");
    return reported(term);
  }
  if (state.symbols.variable(root.text()) == nullptr && state.symbols.is_constant(root.text())) {
    state.reporter.error(root, kImmutable,
                         fmt::format("`{}` is a constant, and can't be written", root.text()),
                         "copy it into a `var`");
    return reported(term);
  }
  for (Term step = root.parent(); step.kind() == Kind::Field && is_within(step, term);
       step = step.parent()) {
    const std::optional<Node> item = qualified_name(state, step);
    if (!item) continue;
    state.reporter.error(step, kImmutable,
                         fmt::format("`{}` is no variable, and can't be written", item->spelling()),
                         "copy it into a `var`");
    return reported(term);
  }
  return steps_of_place(state, term);
}

bool is_ghost_place(Resolution& state, Term term) {
  const Term root = start_of_place(term);
  const Local* local =
      root.kind() == Kind::Variable ? state.symbols.variable(root.text()) : nullptr;
  return local != nullptr && local->is_ghost;
}

Node assignment(Resolution& state, Term term) {
  const bool is_compound = term.kind() == Kind::Compound;
  const Term written = term[is_compound ? 2 : 1];
  if (!is_compound && written.kind() == Kind::Tuple) return several_at_once(state, term);
  const GhostContext ghost(state, is_ghost(term.kind()) || is_ghost_place(state, written));
  Node target = place(state, written);
  if (!is_compound) return stored(state, target, expression(state, term.back()), term);

  Nodes steps;
  if (!is_repeatable(state, target)) target = with_named_indexes(state, target, steps);
  const Node value = form(operation_of(term[1]), {target, expression(state, term.back())}, term);
  steps.push_back(stored(state, target, value, term));
  return steps.size() == 1 ? steps.front() : form(Kind::Block, std::move(steps), term);
}

}  // namespace b17::checker::resolving
