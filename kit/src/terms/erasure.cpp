#include "b17/kit/erasure.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "b17/kit/analysis.hpp"
#include "b17/views.hpp"

namespace b17 {
namespace {

constexpr std::size_t kLongestType = 1U << 16U;

// A def's runtime code as a flat list of lines, with each variable numbered by first appearance.
class ErasedDef {
 public:
  // A simple statement, or the head or the end of a compound one.
  struct Line {
    std::string text;
    Term origin;
  };

  ErasedDef(const Module& module, const Item& item) : module_(module) {
    for (const Variable* parameter : item.parameters) number_of(parameter);
    add_group("body", item.body, item.body.operands());
  }

  const std::vector<Line>& lines() const { return lines_; }

 private:
  std::size_t number_of(const Variable* variable) {
    const auto [known, is_new] = numbers_.emplace(variable, next_number_);
    next_number_ += is_new ? 1 : 0;
    return known->second;
  }

  // Naming an index for an invariant's sake changes no run, so it has a number either way. Its type
  // shows where it is used.
  std::size_t number_index(Term index) {
    if (index.kind() == Kind::Wildcard) return next_number_++;
    return number_of(*indexes_.insert(&module_.variable(index)).first);
  }

  // A name stands for what it resolves to, so a renaming that captures a variable shows, and so
  // does a `use` that gives a callee's name to another item.
  std::string numbered(Term term) {
    std::string text = print(term, [&](Term part) -> std::optional<std::string> {
      const Variable* variable = part.is_atom() ? module_.meaning(part).variable : nullptr;
      if (variable == nullptr) return std::nullopt;
      // A type that is not written is inferred from later uses, which may be ghost ones.
      const bool shows_type = part.kind() == Kind::Name || indexes_.contains(variable);
      const std::string type = shows_type ? print(variable->type, kLongestType) : "";
      return fmt::format("${} {}", number_of(variable), type);
    });
    walk(term, [&](Term part) {
      if (const Item* item = module_.meaning(part).item) text.append(" ").append(item->name);
    });
    return text;
  }

  template <typename Statements>
  void add_group(const std::string& head, Term owner, const Statements& statements) {
    lines_.push_back({head, owner});
    for (const Term statement : statements) add(statement);
    lines_.push_back({"end", owner});
  }

  void add(Term statement) {
    if (is_ghost(module_, statement)) return;
    switch (as_statement(statement.kind())) {
      using enum StatementKind;
      case Block:
        for (const Term inner : statement.operands()) add(inner);
        return;
      case IfStmt: {
        const view::If branch(statement);
        add_group("if " + numbered(branch.condition), statement, std::array{branch.then});
        return add_group("else", statement, std::array{branch.otherwise});
      }
      case While: {
        const view::While loop(statement);
        return add_group("while " + numbered(loop.condition), statement, loop.body);
      }
      case For:
      case ForEach: {
        const view::For loop(statement);
        std::string head = fmt::format("for ${}", number_index(loop.index));
        if (loop.element) head += ", " + numbered(loop.element);
        return add_group(head + " in " + numbered(loop.source), statement, loop.body);
      }
      case MatchStmt: {
        const view::Match match(statement);
        lines_.push_back({"match " + numbered(match.subject), statement});
        for (const Term arm : match.arms) {
          const view::Case parts(arm);
          add_group("case " + numbered(parts.pattern), arm, std::array{parts.body});
        }
        return;
      }
      case Let:
      case LetMut:
      case Call:
      case LetCall:
      case LetMutCall:
      case Set:
      case SetIdx:
      case Push:
      case Return:
      case Panic:
      case Print:
      case Unpack:
      case Do:
      case Break:
      case Continue:
      case Swap:
      case Reserve:
        return lines_.push_back({numbered(statement), statement});
      case Assert:
      case GhostLet:
      case GhostLetMut:
      case GhostSet:
      case ForallStmt:
      case Obtain:
      case GhostUnpack:
      case GhostIf:
      case AssertBy:
      case Reveal:
        fail_on_kind(statement.kind(), "a runtime statement");
    }
  }

  const Module& module_;
  std::unordered_map<const Variable*, std::size_t> numbers_;
  std::size_t next_number_ = 0;
  std::unordered_set<const Variable*> indexes_;  // of `for` loops
  std::vector<Line> lines_;
};

}  // namespace

std::optional<Term> first_runtime_change(const Module& before_module, const Item& before,
                                         const Module& after_module, const Item& after) {
  const ErasedDef old_code(before_module, before);
  const ErasedDef new_code(after_module, after);
  const auto [old_line, new_line] = std::ranges::mismatch(
      old_code.lines(), new_code.lines(), {}, &ErasedDef::Line::text, &ErasedDef::Line::text);
  if (new_line != new_code.lines().end()) return new_line->origin;
  return old_line == old_code.lines().end() ? std::nullopt : std::optional(after.body);
}

}  // namespace b17
