#include "names/scope.hpp"

#include <ranges>
#include <string>
#include <string_view>

#include "names/receivers.hpp"

namespace b17::lsp {
namespace {

bool can_be_named(const Item& item) { return item.origin == Origin::Own || item.is_public; }

// The variables, and then the type parameters.
std::vector<Symbol> locals_at(const Module& module, const Source& source, std::uint32_t offset) {
  std::vector<Symbol> symbols;
  const auto around = item_around(source, offset);
  if (!around) return symbols;
  const Item* item = around->name.starts_with("data ") ? module.find_data(name_in(*around))
                                                       : module.find(name_in(*around));
  if (item == nullptr || item->origin != Origin::Own) return symbols;
  const bool is_in_body =
      item->body && Extent{item->body.span().begin, item->body.span().end}.touches(offset);
  for (const auto& variable : item->variables | std::views::reverse) {
    if (!variable->declaration || (is_in_body && variable->role == Variable::Role::Result))
      continue;
    if (const Term scope = variable->scope; scope && variable->role != Variable::Role::Result) {
      const bool is_written = written_extent(variable->declaration).has_value();
      const Extent reach{variable->declaration.span().end, scope.span().end};
      if (!is_written || !reach.touches(offset)) continue;
    }
    symbols.push_back(symbol_of(*variable));
  }
  for (const Symbol& parameter : type_parameters_of(*item)) symbols.push_back(parameter);
  return symbols;
}

void add_items(const Module& module, std::string_view qualifier, std::vector<Symbol>& symbols) {
  for (const Item& item : module.items() | std::views::reverse) {
    if (item.qualifier() != qualifier || !can_be_named(item)) continue;
    symbols.push_back(symbol_of(item));
    if (!shows_parts(item)) continue;
    for (const Symbol& part : parts_of(item)) {
      if (part.sort == Symbol::Sort::Constructor) symbols.push_back(part);
    }
  }
}

void add_own_fields(const Module& module, std::vector<Symbol>& symbols) {
  for (const Item* item : module.own_items()) {
    for (const Symbol& part : parts_of(*item)) {
      if (part.sort == Symbol::Sort::Field) symbols.push_back(part);
    }
  }
}

bool is_method_of(const Item& item, Type receiver) {
  if (item.parameters.empty() || !can_be_named(item)) return false;
  // The core library's laws would bury a sequence's methods.
  if (item.kind == Kind::Lemma && item.origin == Origin::Core && !item.is_std()) return false;
  const Type first = item.parameters.front()->type;
  if (!first || !receiver) return item.origin == Origin::Own;
  if (first.kind() == TypeKind::Data && receiver.kind() == TypeKind::Data) {
    return &first.data() == &receiver.data();
  }
  return first == receiver || (first.is_sequence() && receiver.is_sequence());
}

}  // namespace

Scope scope_at(const Index& index, const Source& source, const Word& word) {
  if (!index.module) return {};
  const Module& module = *index.module;
  const std::vector<Symbol> locals = locals_at(module, source, word.extent.begin);
  Scope scope;
  if (!word.follows_dot) {
    scope.symbols = locals;
    add_items(module, "", scope.symbols);
    if (spelling_of(source) == Spelling::SExpression) add_own_fields(module, scope.symbols);
    return scope;
  }
  scope.receiver = type_at_end(module, locals, Extent{0, word.extent.begin - 1}.of(source.text));
  scope.symbols = fields_of(module, scope.receiver);
  add_items(module, std::string(word.qualifier) + ".", scope.symbols);
  if (!scope.receiver && !scope.symbols.empty()) return scope;
  if (!scope.receiver) add_own_fields(module, scope.symbols);
  for (const Item& item : module.items()) {
    if (is_method_of(item, scope.receiver)) scope.symbols.push_back(symbol_of(item));
  }
  return scope;
}

std::optional<Occurrence> occurrence_at(const Index& index, std::uint32_t offset) {
  for (const Occurrence& occurrence : index.occurrences) {
    if (occurrence.extent.touches(offset)) return occurrence;
  }
  return std::nullopt;
}

std::optional<Occurrence> guess_at(const Index& index, const Source& source, std::uint32_t offset) {
  if (is_in_prose(source, offset) || !item_around(source, offset)) return std::nullopt;
  const Word word(source, offset);
  const std::string_view name = word.extent.of(source.text);
  for (const Symbol& symbol : scope_at(index, source, word).symbols) {
    if (symbol.name.text() == name) return Occurrence{word.extent, symbol};
  }
  return std::nullopt;
}

}  // namespace b17::lsp
