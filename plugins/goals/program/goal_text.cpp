#include "program/goal_text.hpp"

#include <algorithm>
#include <optional>
#include <string_view>

#include "b17/views.hpp"

namespace b17::goals {
namespace {

bool mentions_word(std::string_view text, std::string_view word) {
  const auto separates = [&](std::size_t at) {
    return at >= text.size() || text[at] == ' ' || text[at] == '(' || text[at] == ')';
  };
  for (auto at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
    if ((at == 0 || separates(at - 1)) && separates(at + word.size())) return true;
  }
  return false;
}

}  // namespace

Arguments::Arguments(const Arguments& outer, Term call)
    : module_(outer.module_), callee_(module_->meaning(call).item) {
  for (const Term argument : view::Call(call).arguments) {
    texts_.push_back(
        outer.text(argument.kind() == Kind::Borrow ? view::Unary(argument).operand : argument));
  }
}

bool Arguments::captures(Term clause) const {
  bool captured = false;
  walk(clause, [&](Term term) {
    if (term.kind() != Kind::Name || module_->meaning(term).variable == nullptr) return;
    captured = captured || std::ranges::any_of(texts_, [&](const std::string& argument) {
                 return mentions_word(argument, term.text());
               });
  });
  return captured;
}

std::string Arguments::text(Term clause) const {
  if (callee_ == nullptr || captures(clause)) return print(clause);
  return print(clause, [&](Term term) -> std::optional<std::string> {
    if (term.kind() != Kind::Variable) return std::nullopt;
    const Variable& variable = module_->variable(term);
    if (variable.role != Variable::Role::Parameter) return std::nullopt;
    return texts_[variable.slot];
  });
}

}  // namespace b17::goals
