// Statements: which are ghost, and which have a form in B17-1.
#include <algorithm>
#include <utility>

#include "b17/views.hpp"
#include "resolve/resolution.hpp"

namespace b17::checker::resolving {
namespace {

// The `(let ((x T) …) (call f …))` that a declaration is, if it repeats the types of the results.
std::optional<Node> as_results(const Resolution& state, Term term, const Node& bound,
                               const Node& sort, const Node& value, bool is_mutable) {
  if (state.is_ghost || value.kind() != Kind::Apply) return std::nullopt;
  const Term callee = state.symbols.value(value.children().front().spelling());
  if (!is_spec(callee) || callee.find(Kind::Generics)) return std::nullopt;
  Nodes names = {bound};
  Nodes sorts = {sort};
  if (bound.kind() == Kind::TuplePattern && sort.kind() == Kind::TupleType) {
    names.assign(bound.children().begin() + 1, bound.children().end());
    sorts.assign(sort.children().begin() + 1, sort.children().end());
  }
  const Terms results = view::Signature(callee).result.operands();
  if (names.size() != results.size() || sorts.size() != results.size()) return std::nullopt;
  Nodes bindings;
  for (std::size_t at = 0; at < names.size(); ++at) {
    const bool repeats = build::print(sorts[at]) == print(view::Binding(results[at]).type);
    if (names[at].kind() != Kind::Name || !repeats) return std::nullopt;
    bindings.push_back(list(Kind::Binding, {names[at], sorts[at]}, names[at].origin()));
  }
  return form(is_mutable ? Kind::LetMutCall : Kind::LetCall,
              {list(Kind::List, std::move(bindings), bound.origin()),
               form(Kind::Call, value.children(), value.origin())},
              term);
}

Node declaration(Resolution& state, Term term) {
  const GhostContext ghost(state, is_ghost(term.kind()));
  const bool unpacks = is_one_of(term.kind(), Kind::Unpack, Kind::GhostUnpack);
  const Term written = unpacks ? view::Unpack(term).pattern : view::Let(term).name;
  const Term written_type = unpacks ? view::Unpack(term).type : view::Let(term).type;
  const Term written_value = unpacks ? view::Unpack(term).value : view::Let(term).value;
  const bool is_mutable = unpacks ? view::Unpack(term).is_mutable : view::Let(term).is_mutable;

  const Node sort = type(state, written_type);
  const Node value = expression(state, written_value);
  const Outline outline = written_type.kind() == Kind::InferredType
                              ? state.symbols.outline(written_value)
                              : Outline::of(written_type);
  const Node bound = unpacks ? pattern(state, written, outline) : declare(state, written, outline);
  if (const auto results = as_results(state, term, bound, sort, value, is_mutable)) return *results;
  Nodes parts = {bound, sort, value};
  if (unpacks) {
    if (is_mutable) parts.push_back(same(term.back()));
    return form(state.is_ghost ? Kind::GhostUnpack : Kind::Unpack, std::move(parts), term);
  }
  const Kind as_ghost = is_mutable ? Kind::GhostLetMut : Kind::GhostLet;
  return form(state.is_ghost ? as_ghost : term.kind(), std::move(parts), term);
}

Node bound_results(Resolution& state, Term term) {
  const view::LetCall let(term);
  const Node call = statement(state, let.call);
  for (const Term each : let.bindings.children()) {
    const view::Binding binding(each);
    declare(state, binding.name, Outline::of(binding.type));
  }
  return form(term.kind(), {same(let.bindings), call}, term);
}

Node range_or_sequence(Resolution& state, Term source) {
  // A loop reads its sequence in place anyway.
  return expression(state, source.kind() == Kind::Borrow ? source[1] : source);
}

Node loop(Resolution& state, Term term) {
  const Symbols::Scope scope(state.symbols);
  const Loop head(term);
  Nodes parts;
  if (head.condition) {
    parts = {expression(state, head.condition)};
  } else {
    const Node source = range_or_sequence(state, head.source);
    const Outline element = Outline::of(state.symbols.outline(head.source).element);
    parts = {declare(state, head.index)};
    if (head.element) parts.push_back(declare(state, head.element, element));
    parts.push_back(source);
  }
  // The clauses may come in any order, and each may list several expressions.
  std::size_t at = parts.size() + 1;
  Nodes measures;
  for (; at < term.size() && is_one_of(term[at].kind(), Kind::Invariant, Kind::Decreases); ++at) {
    const GhostContext ghost(state);
    const Term clause = term[at];
    for (const Term claim : clause.operands()) {
      const Node node = expression(state, claim);
      if (clause.kind() == Kind::Decreases) {
        measures.push_back(node);
      } else {
        parts.push_back(form(Kind::Invariant, {node}, clause.size() == 2 ? clause : claim));
      }
    }
  }
  if (const Term first = term.find(Kind::Decreases)) {
    parts.push_back(form(Kind::Decreases, {measure(std::move(measures), first)}, first));
  }
  add_statements(state, term.children(at), parts);
  return form(term.kind(), std::move(parts), term);
}

Node branch(Resolution& state, Term term) {
  const Symbols::Scope scope(state.symbols);
  return statement(state, term);
}

}  // namespace

void add_statements(Resolution& state, Terms terms, Nodes& nodes) {
  const Symbols::Scope scope(state.symbols);
  for (const Term term : terms) nodes.push_back(statement(state, term));
}

Node statement(Resolution& state, Term term) {
  const Kind kind = term.kind();
  if (is_one_of(kind, Kind::Let, Kind::LetMut, Kind::GhostLet, Kind::GhostLetMut, Kind::Unpack,
                Kind::GhostUnpack)) {
    return declaration(state, term);
  }
  if (is_one_of(kind, Kind::LetCall, Kind::LetMutCall)) return bound_results(state, term);
  if (is_one_of(kind, Kind::Set, Kind::GhostSet, Kind::Compound)) return assignment(state, term);
  if (is_one_of(kind, Kind::ForallStmt, Kind::Obtain)) return quantified(state, term);
  if (is_loop(kind)) return loop(state, term);
  if (kind == Kind::MatchStmt) return cases(state, term);
  if (kind == Kind::Do && is_one_of(term[1].kind(), Kind::Apply, Kind::Method)) {
    return call_statement(state, term[1], term);
  }

  const Term callee = kind == Kind::Call ? state.symbols.value(term[1].text()) : Term();
  const GhostContext ghost(state, is_ghost(kind) || (callee && callee.kind() == Kind::Lemma));
  Nodes parts;
  if (is_one_of(kind, Kind::IfStmt, Kind::GhostIf)) {
    const view::If choice(term);
    parts = {expression(state, choice.condition), branch(state, choice.then),
             branch(state, choice.otherwise)};
  } else if (kind == Kind::Block) {
    add_statements(state, term.operands(), parts);
  } else if (kind == Kind::AssertBy) {
    const view::AssertBy assertion(term);
    parts = {expression(state, assertion.claim)};
    add_statements(state, assertion.proof, parts);
  } else {
    parts = expressions(state, term.operands());
  }
  return form(kind, std::move(parts), term);
}

}  // namespace b17::checker::resolving
