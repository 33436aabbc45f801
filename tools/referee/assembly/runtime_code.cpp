#include "assembly/runtime_code.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <string>
#include <unordered_map>
#include <vector>

namespace b17::referee {
namespace {

// A simple statement, or the head or an end of a compound one.
struct Piece {
  std::string text;
  Term statement;
};

class Eraser {
 public:
  Eraser(const Module& module, const Item& item) : module_(module) {
    for (const Variable* parameter : item.parameters) number_of(parameter);
    add_all("body", item.body, item.body.operands());
  }

  const std::vector<Piece>& pieces() const { return pieces_; }

 private:
  std::size_t number_of(const Variable* variable) {
    return numbers_.emplace(variable, numbers_.size()).first->second;
  }

  std::string nameless(Term term) {
    return print(term, [&](Term part) -> std::optional<std::string> {
      const Variable* variable = part.is_atom() ? module_.meaning(part).variable : nullptr;
      if (variable == nullptr) return std::nullopt;
      return fmt::format("${}", number_of(variable));
    });
  }

  template <typename Statements>
  void add_all(const std::string& head, Term owner, const Statements& statements) {
    pieces_.push_back({head, owner});
    for (const Term statement : statements) add(statement);
    pieces_.push_back({"end", owner});
  }

  bool is_ghost(Term statement) const {
    switch (statement.kind()) {
      case Kind::Assert:
      case Kind::GhostLet:
      case Kind::GhostLetMut:
      case Kind::GhostSet:
      case Kind::ForallStmt:
      case Kind::Obtain:
        return true;
      case Kind::Call:
        return module_.meaning(statement).item->kind == Kind::Lemma;
      default:
        return false;
    }
  }

  void add(Term statement) {
    if (is_ghost(statement)) return;
    switch (statement.kind()) {
      case Kind::Block:
        for (const Term inner : statement.operands()) add(inner);
        return;
      case Kind::IfStmt:
        add_all("if " + nameless(statement[1]), statement, std::vector{statement[2]});
        return add_all("else", statement, std::vector{statement[3]});
      case Kind::While:
        return add_all("while " + nameless(statement[1]), statement, Loop(statement).body);
      case Kind::MatchStmt:
        pieces_.push_back({"match " + nameless(statement[1]), statement});
        for (const Term arm : statement.children(2)) {
          add_all("case " + nameless(arm[1]), arm, arm.children(2));
        }
        return;
      default:
        pieces_.push_back({nameless(statement), statement});
    }
  }

  const Module& module_;
  std::unordered_map<const Variable*, std::size_t> numbers_;
  std::vector<Piece> pieces_;
};

}  // namespace

std::optional<Term> first_runtime_change(const Module& task, const Item& frozen,
                                         const Module& result, const Item& def) {
  const Eraser before(task, frozen);
  const Eraser after(result, def);
  const auto [old_piece, new_piece] =
      std::ranges::mismatch(before.pieces(), after.pieces(), {}, &Piece::text, &Piece::text);
  if (new_piece != after.pieces().end()) return new_piece->statement;
  return old_piece == before.pieces().end() ? std::nullopt : std::optional(def.body);
}

}  // namespace b17::referee
