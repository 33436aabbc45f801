// The forms that bind names: patterns, arms and quantifiers.
#include <utility>

#include "b17/views.hpp"
#include "resolve/resolution.hpp"

namespace b17::checker::resolving {
namespace {

Node both(const Node& first, const Node& second, Term at) {
  return first ? form(Kind::And, {first, second}, at) : second;
}

// A B17-1 program may call a field `ok`, since it knows no `result`.
bool is_hidden_by_binding(const Resolution& state, Term name) {
  const bool is_later_name = name.text() == "ok" || name.text() == "err";
  // Nor can a module know the constructors of the others that are linked with it.
  if (state.symbols.is_last_resort(name.text())) return is_infix(state.symbols.value(name.text()));
  return is_later_name && !state.symbols.is_own(name.text()) && name.parent().kind() != Kind::Case;
}

Node name_pattern(Resolution& state, Term name, const Outline& outline) {
  require_use(state, name);
  if (state.symbols.variable(name.text()) == nullptr && !is_hidden_by_binding(state, name)) {
    if (const auto constructor = constructor_name(state, name)) {
      return list(Kind::Pattern, {*constructor}, name);
    }
    const bool is_path = name.text().find('.') != std::string_view::npos;
    if (is_path || state.symbols.is_constant(name.text()))
      return list(Kind::Pattern, {same(name)}, name);
  }
  return declare(state, name, outline);
}

// Declares a binder, and joins to `guard` what limits it.
Node binder(Resolution& state, Term term, Node& guard) {
  if (term.kind() == Kind::Binding) {
    const view::Binding binding(term);
    const Node sort = type(state, binding.type);
    return list(Kind::Binding, {declare(state, binding.name, Outline::of(binding.type)), sort},
                term);
  }
  const Term written = term[2];
  const Node source = expression(state, written);
  const Node name = declare(state, term[1], Outline::of(state.symbols.outline(written).element));
  const Node use = atom(Kind::Variable, name.spelling(), term[1]);
  if (!is_one_of(written.kind(), Kind::Range, Kind::ClosedRange)) {
    guard = both(guard, form(Kind::Contains, {source, use}, term), term);
    return list(Kind::Binding, {name, atom(Kind::InferredType, "_", term[1])}, term);
  }
  const Kind below = view::Range(written).is_closed ? Kind::LessEqual : Kind::Less;
  const Node within = both(form(Kind::LessEqual, {source.children()[1], use}, term),
                           form(below, {use, source.children()[2]}, term), term);
  guard = both(guard, within, term);
  return list(Kind::Binding, {name, atom(Kind::IntType, "int", term[1])}, term);
}

Node for_all_values(Resolution& state, Term term, const Node& bindings, Node guard) {
  const view::ForallStmt written(term);
  Term call = written.call;
  if (written.guard) guard = both(guard, expression(state, written.guard), term);
  for (; call.kind() == Kind::Implies; call = call[2])
    guard = both(guard, expression(state, call[1]), call);

  Node resolved;
  if (call.kind() == Kind::Call) resolved = statement(state, call);
  if (is_one_of(call.kind(), Kind::Apply, Kind::Method))
    resolved = call_statement(state, call, call);
  // A trial only types the call, as it would a claim.
  if (resolved && resolved.kind() == Kind::Do &&
      resolved.children().back().kind() == Kind::Method) {
    return form(
        Kind::Assert,
        {form(Kind::Forall, {bindings, both(guard, resolved.children().back(), term)}, term)},
        term);
  }
  if (!resolved || resolved.kind() != Kind::Call) {
    state.reporter.error(
        call, kWrongType, "a `forall` statement applies a lemma",
        "write `forall i in a..b :: lemma(i);`, or claim this with `assert forall …`");
    return form(Kind::Block, {}, term);
  }
  Nodes parts = {bindings, resolved};
  if (guard) parts.push_back(guard);
  return form(Kind::ForallStmt, std::move(parts), term);
}

}  // namespace

Node declare(Resolution& state, Term name, const Outline& outline) {
  if (name.kind() == Kind::Wildcard) return same(name);
  if (name.text() == "_") return atom(Kind::Name, state.symbols.fresh("t"), name);
  state.symbols.declare(name.text(), {state.is_ghost, outline});
  return same(name);
}

Node pattern(Resolution& state, Term term, const Outline& outline) {
  if (term.kind() == Kind::Name) return name_pattern(state, term, outline);
  if (term.is_atom()) return same(term);
  const view::Pattern written(term);
  Nodes parts = {same(written.constructor)};
  Terms fields;
  if (term.kind() == Kind::Pattern) {
    require_use(state, written.constructor);
    if (const auto name = constructor_name(state, written.constructor)) {
      parts = {*name};
      const Term declaration = state.symbols.value(name->spelling());
      if (declaration && declaration.kind() == Kind::Constructor) {
        fields = view::Constructor(declaration).fields;
      }
    }
  }
  for (std::size_t at = 0; at < written.names.size(); ++at) {
    const Term sort = at < fields.size() ? view::Binding(fields[at]).type : Term();
    parts.push_back(pattern(state, written.names[at], Outline::of(sort)));
  }
  return list(term.kind(), std::move(parts), term);
}

Node cases(Resolution& state, Term term) {
  const view::Match match(term);
  Nodes parts = {expression(state, match.subject)};
  const Outline outline = state.symbols.outline(match.subject);
  for (const Term each : match.arms) {
    const Symbols::Scope scope(state.symbols);
    const view::Case arm(each);
    const Node bound = pattern(state, arm.pattern, outline);
    const Node body =
        term.kind() == Kind::Match ? expression(state, arm.body) : statement(state, arm.body);
    parts.push_back(form(Kind::Case, {bound, body}, each));
  }
  return form(term.kind(), std::move(parts), term);
}

Node quantified(Resolution& state, Term term) {
  const GhostContext ghost(state);
  // What `obtain` names outlives it.
  std::optional<Symbols::Scope> scope;
  if (term.kind() != Kind::Obtain) scope.emplace(state.symbols);
  const view::Quantifier written(term);
  Node guard;
  Nodes binders;
  for (const Term each : written.bindings.children()) binders.push_back(binder(state, each, guard));
  const Node bindings = list(Kind::List, std::move(binders), written.bindings);
  if (term.kind() == Kind::ForallStmt) return for_all_values(state, term, bindings, guard);

  Node body = expression(state, written.body);
  if (guard)
    body = form(term.kind() == Kind::Forall ? Kind::Implies : Kind::And, {guard, body}, term);
  return form(term.kind(), {bindings, body}, term);
}

}  // namespace b17::checker::resolving
