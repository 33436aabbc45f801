#include "program/goal_text.hpp"

#include <fmt/core.h>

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

bool declares(const Item& item, std::string_view name) {
  return std::ranges::any_of(item.variables, [&](const auto& each) { return each->name == name; });
}

}  // namespace

Arguments::Arguments(const Arguments& outer, Term call)
    : module_(outer.module_), callee_(module_->meaning(call).item), reader_(outer.reader_) {
  for (const Term argument : view::Call(call).arguments) {
    texts_.push_back(
        outer.text(argument.kind() == Kind::Borrow ? view::Unary(argument).operand : argument));
  }
}

Arguments Arguments::read_in(const Item& reader) const {
  Arguments copy = *this;
  copy.reader_ = &reader;
  return copy;
}

bool Arguments::is_taken(std::string_view name) const {
  const auto is_the_readers = [&](const auto& variable) {
    return variable->name == name && variable->role != Variable::Role::Binder;
  };
  return (reader_ != nullptr && std::ranges::any_of(reader_->variables, is_the_readers)) ||
         std::ranges::any_of(texts_, [&](const auto& text) { return mentions_word(text, name); });
}

std::string Arguments::name_of_binder(std::string_view name) const {
  if (!is_taken(name)) return std::string(name);
  for (int suffix = 1;; ++suffix) {
    std::string other = fmt::format("{}_{}", name, suffix);
    if (!is_taken(other) && !declares(*callee_, other)) return other;
  }
}

std::string Arguments::text(Term clause) const {
  if (callee_ == nullptr) return print(clause);
  return print(clause, [&](Term term) -> std::optional<std::string> {
    if (!is_one_of(term.kind(), Kind::Variable, Kind::Name)) return std::nullopt;
    const Variable* variable = module_->meaning(term).variable;
    if (variable == nullptr) return std::nullopt;
    if (variable->role == Variable::Role::Parameter) return texts_[variable->slot];
    return name_of_binder(variable->name);
  });
}

}  // namespace b17::goals
