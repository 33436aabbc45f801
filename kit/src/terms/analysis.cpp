#include "b17/kit/analysis.hpp"

#include <algorithm>
#include <iterator>

#include "b17/views.hpp"

namespace b17 {
namespace {

void add_conjuncts(Term expression, std::vector<Term>& conjuncts) {
  if (expression.kind() != Kind::And) return conjuncts.push_back(expression);
  for (const Term operand : expression.operands()) add_conjuncts(operand, conjuncts);
}

bool breaks_out(Term term) {
  if (term.kind() == Kind::Break) return true;
  return !is_loop(term.kind()) && std::ranges::any_of(term.children(), breaks_out);
}

// The frozen subsets take every loop to be able to end.
bool is_endless(Term loop) {
  const view::While parts(loop);
  return has_feature(loop.tree().subset(), Feature::Control) &&
         parts.condition.kind() == Kind::True && std::ranges::none_of(parts.body, breaks_out);
}

}  // namespace

bool is_ghost(const Module& module, Term term) {
  if (term.kind() != Kind::Call) return is_ghost(term.kind());
  const Item* callee = module.meaning(term).item;
  return callee != nullptr && is_ghost(callee->kind);
}

bool falls_through(Term statement) {
  switch (as_statement(statement.kind())) {
    using enum StatementKind;
    case Return:
    case Panic:
    case Break:
    case Continue:
      return false;
    case Block:
      return std::ranges::all_of(statement.operands(), falls_through);
    case IfStmt:
    case GhostIf: {
      const view::If branch(statement);
      return falls_through(branch.then) || falls_through(branch.otherwise);
    }
    case MatchStmt:
      return std::ranges::any_of(view::Match(statement).arms,
                                 [](Term arm) { return falls_through(view::Case(arm).body); });
    case While:
      return !is_endless(statement);
    case For:
    case ForEach:
    case Unpack:
    case GhostUnpack:
    case Do:
    case Swap:
    case Reserve:
    case AssertBy:
    case Reveal:
    case Let:
    case LetMut:
    case Call:
    case LetCall:
    case LetMutCall:
    case Set:
    case SetIdx:
    case Push:
    case Print:
    case Assert:
    case GhostLet:
    case GhostLetMut:
    case GhostSet:
    case ForallStmt:
    case Obtain:
      break;
  }
  return true;
}

std::vector<Term> writes_in(Term term) {
  std::vector<Term> writes;
  walk(term, [&](Term inner) {
    if (writes_place(inner.kind())) writes.push_back(inner);
  });
  return writes;
}

const Variable& written_variable(const Module& module, Term write) {
  return module.variable(place_root(view::Write(write).place));
}

bool is_place(Term term) {
  while (view::is_projection(term.kind()) || term.kind() == Kind::Slice) term = term[1];
  return term.kind() == Kind::Variable;
}

std::vector<Term> names_bound_by(Term pattern) {
  if (pattern.kind() == Kind::Name) return {pattern};
  std::vector<Term> names;
  for (const Term part : pattern.operands())
    std::ranges::copy(names_bound_by(part), std::back_inserter(names));
  return names;
}

std::vector<Term> conjuncts_of(Term expression) {
  std::vector<Term> conjuncts;
  add_conjuncts(expression, conjuncts);
  return conjuncts;
}

}  // namespace b17
