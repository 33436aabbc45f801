#include "b17/kit/analysis.hpp"

#include <algorithm>

#include "b17/views.hpp"

namespace b17 {
namespace {

void add_conjuncts(Term expression, std::vector<Term>& conjuncts) {
  if (expression.kind() != Kind::And) return conjuncts.push_back(expression);
  for (const Term operand : expression.operands()) add_conjuncts(operand, conjuncts);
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
      return false;
    case Block:
      return std::ranges::all_of(statement.operands(), falls_through);
    case IfStmt: {
      const view::If branch(statement);
      return falls_through(branch.then) || falls_through(branch.otherwise);
    }
    case MatchStmt:
      return std::ranges::any_of(view::Match(statement).arms,
                                 [](Term arm) { return falls_through(view::Case(arm).body); });
    case While:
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

std::vector<Term> conjuncts_of(Term expression) {
  std::vector<Term> conjuncts;
  add_conjuncts(expression, conjuncts);
  return conjuncts;
}

}  // namespace b17
