#include "program/goal_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>

#include "b17/views.hpp"

namespace b17::goals {
namespace {

bool mentions_word(const build::Node& text, std::string_view word) {
  if (text.is_atom()) return text.spelling() == word;
  return std::ranges::any_of(text.children(),
                             [&](const build::Node& part) { return mentions_word(part, word); });
}

bool declares(const Item& item, std::string_view name) {
  return std::ranges::any_of(item.variables, [&](const auto& each) { return each->name == name; });
}

// A declared name, as it reads where it is used.
build::Node use_of(Term name, const build::Substitution& substitute) {
  const build::Node copied = build::copy(name, substitute);
  return copied.kind() == Kind::Name ? build::variable(copied.spelling()) : copied;
}

}  // namespace

build::Node written(const ir::Expr& expr, const build::Substitution& substitute) {
  const Term origin = expr.origin;
  if (origin.kind() == Kind::Binding && expr.as(ir::Op::Equal) != nullptr) {
    // The clause that a lent slice keeps its length.
    const build::Node slice = use_of(view::Binding(origin).name, substitute);
    return build::binary(Kind::Equal, build::length(slice),
                         build::length(build::unary(Kind::Old, slice)));
  }
  if (is_expression(origin.kind())) return build::copy(origin, substitute);
  if (const auto* read = expr.as<ir::Read>())
    return use_of(read->variable->declaration, substitute);
  if (const auto* number = expr.as<ir::Number>()) return build::integer(number->value);
  const auto* operation = expr.as<ir::Operation>();
  if (operation == nullptr) return build::copy(origin, substitute);

  // A guessed measure. Like a written one, it leaves out `len` and `rank`.
  build::Nodes parts;
  for (const ir::Expr& operand : operation->operands) parts.push_back(written(operand, substitute));
  if (parts.size() == 1) return parts.front();
  if (operation->op == ir::Op::Add) return build::form(Kind::Add, parts);
  if (operation->op == ir::Op::Subtract) return build::form(Kind::Subtract, parts);
  return build::form(Kind::Tuple, parts);
}

Arguments::Arguments(const Arguments& outer, Term call)
    : module_(outer.module_),
      callee_(module_->meaning(call).item),
      reader_(outer.reader_),
      home_(outer.home_ != nullptr ? outer.home_ : &call.tree()) {
  for (const Term argument : view::Call(call).arguments) {
    const bool is_borrow = is_one_of(argument.kind(), Kind::Borrow, Kind::Lend);
    texts_.push_back(outer.text(is_borrow ? view::Unary(argument).operand : argument));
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

// Another module's function or constructor, as the caller would write it. No node for other names.
build::Node Arguments::qualified(Term name) const {
  const Term user = name.parent();
  if (&name.tree() == home_ || !is_one_of(user.kind(), Kind::Apply, Kind::Is, Kind::Pattern))
    return {};
  const Meaning& meaning = module_->meaning(user);
  if (meaning.item == nullptr || name != user[user.kind() == Kind::Is ? 1 : 0]) return {};
  const Item& item = *meaning.item;
  const std::string_view own =
      item.kind == Kind::Data ? item.data.constructors[meaning.constructor].name : item.short_name;
  return build::renamed(name, fmt::format("{}{}", item.qualifier(), own));
}

build::Substitution Arguments::substitution() const {
  if (callee_ == nullptr) return {};
  return [this](Term term) -> build::Node {
    if (!is_one_of(term.kind(), Kind::Variable, Kind::Name)) return {};
    const Variable* variable = module_->meaning(term).variable;
    if (variable == nullptr) return qualified(term);
    if (variable->role == Variable::Role::Parameter) return texts_[variable->slot];
    return build::renamed(term, name_of_binder(variable->name));
  };
}

build::Node Arguments::text(Term clause) const { return build::copy(clause, substitution()); }

build::Node Arguments::text(const ir::Expr& clause) const {
  return written(clause, substitution());
}

}  // namespace b17::goals
