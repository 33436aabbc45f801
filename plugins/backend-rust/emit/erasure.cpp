#include "emit/erasure.hpp"

#include <algorithm>

namespace b17::backend_rust {

bool leaves(Term statement) {
  switch (statement.kind()) {
    case Kind::Return:
    case Kind::Panic:
      return true;
    case Kind::Block:
      return std::ranges::any_of(statement.operands(), leaves);
    case Kind::IfStmt:
      return leaves(statement[2]) && leaves(statement[3]);
    case Kind::MatchStmt:
      return std::ranges::all_of(statement.children(2), [](Term arm) { return leaves(arm[2]); });
    default:
      return false;
  }
}

bool is_erased(const Module& module, Term statement) {
  if (statement.kind() == Kind::Call) return module.meaning(statement).item->kind == Kind::Lemma;
  if (statement.kind() != Kind::Block) return statement.kind() >= Kind::Assert;
  return std::ranges::all_of(statement.operands(),
                             [&](Term inner) { return is_erased(module, inner); });
}

}  // namespace b17::backend_rust
