#include "names/scope.hpp"

#include <algorithm>
#include <cctype>
#include <cstddef>
#include <ranges>

#include "b17/support/text.hpp"

namespace b17::lsp {
namespace {

bool is_name_byte(char c, bool is_infix) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || (!is_infix && c == '-');
}

bool can_be_named(const Item& item) { return item.origin == Origin::Own || item.is_public; }
bool shows_parts(const Item& item) { return item.origin == Origin::Own || !item.is_opaque; }

std::vector<Symbol> variables_at(const Module& module, const Source& source, std::uint32_t offset) {
  std::vector<Symbol> symbols;
  const auto around = item_around(source, offset);
  const Item* item = around ? module.find(name_in(*around)) : nullptr;
  if (item == nullptr || item->origin != Origin::Own) return symbols;
  for (const auto& variable : item->variables | std::views::reverse) {
    if (!variable->declaration) continue;
    if (const Term scope = variable->scope; scope && variable->role != Variable::Role::Result) {
      const bool is_written = written_extent(variable->declaration).has_value();
      const Extent reach{variable->declaration.span().end, scope.span().end};
      if (!is_written || !reach.touches(offset)) continue;
    }
    symbols.push_back(symbol_of(*variable));
  }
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

std::vector<Symbol> fields_of(const Module& module, Type type) {
  if (!type || type.kind() != TypeKind::Data) return {};
  const Item& item = module.item_of(type.data());
  std::vector<Symbol> fields = shows_parts(item) ? parts_of(item) : std::vector<Symbol>();
  std::erase_if(fields, [](const Symbol& part) { return part.sort != Symbol::Sort::Field; });
  return fields;
}

// Of `variable.field.field`.
Type type_of_path(const Module& module, std::vector<Symbol> symbols, std::string_view path) {
  Type type;
  for (const std::string& step : split(path, '.')) {
    const auto found =
        std::ranges::find_if(symbols, [&](const Symbol& each) { return each.name.text() == step; });
    if (found == symbols.end()) return {};
    type = found->type;
    symbols = fields_of(module, type);
  }
  return type;
}

bool is_method_of(const Item& item, Type receiver) {
  if (item.parameters.empty() || !can_be_named(item)) return false;
  const Type first = item.parameters.front()->type;
  if (!first || !receiver) return item.origin == Origin::Own;
  if (first.kind() == TypeKind::Data && receiver.kind() == TypeKind::Data) {
    return &first.data() == &receiver.data();
  }
  return first == receiver || (first.is_sequence() && receiver.is_sequence());
}

}  // namespace

Word::Word(const Source& source, std::uint32_t offset) : extent{offset, offset} {
  const std::string_view text = source.text;
  const bool is_infix = spelling_of(source) == Spelling::Infix;
  while (extent.begin > 0 && is_name_byte(text[extent.begin - 1], is_infix)) --extent.begin;
  while (extent.end < text.size() && is_name_byte(text[extent.end], is_infix)) ++extent.end;
  std::string_view before = text.substr(0, extent.begin);
  follows_dot = before.ends_with('.') && !before.ends_with("..");
  if (!follows_dot) return;
  before.remove_suffix(1);
  std::size_t start = before.size();
  while (start > 0 && (is_name_byte(before[start - 1], is_infix) || before[start - 1] == '.'))
    --start;
  qualifier = before.substr(start);
  if (const std::size_t range = qualifier.rfind(".."); range != std::string_view::npos) {
    qualifier.remove_prefix(range + 2);
  }
}

std::string_view name_in(const ItemOutline& item) {
  return std::string_view(item.name).substr(item.name.find(' ') + 1);
}

Extent name_extent(const ItemOutline& item, const Source& source) {
  const std::string_view name = name_in(item);
  for (std::size_t at = source.text.find(name, item.begin); at < item.end;
       at = source.text.find(name, at + 1)) {
    const Extent extent = Word(source, static_cast<std::uint32_t>(at)).extent;
    if (extent.of(source.text) == name) return extent;
  }
  return {item.begin, item.begin};
}

std::optional<ItemOutline> item_around(const Source& source, std::uint32_t offset) {
  const std::vector<ItemOutline> items = outline_items(source.text);
  const auto next = std::ranges::upper_bound(items, offset, {}, &ItemOutline::begin);
  if (next == items.begin()) return std::nullopt;
  return *(next - 1);
}

Scope scope_at(const Index& index, const Source& source, const Word& word) {
  if (!index.module) return {};
  const Module& module = *index.module;
  Scope scope{variables_at(module, source, word.extent.begin)};
  if (!word.follows_dot) {
    add_items(module, "", scope.symbols);
    return scope;
  }
  scope.receiver = type_of_path(module, scope.symbols, word.qualifier);
  scope.symbols = fields_of(module, scope.receiver);
  add_items(module, std::string(word.qualifier) + ".", scope.symbols);
  if (!scope.receiver && !scope.symbols.empty()) return scope;
  for (const Item& item : module.items()) {
    if (is_method_of(item, scope.receiver)) scope.symbols.push_back(symbol_of(item));
  }
  return scope;
}

std::optional<Occurrence> occurrence_at(const Index& index, const Source& source,
                                        std::uint32_t offset) {
  for (const Occurrence& occurrence : index.occurrences) {
    if (occurrence.extent.touches(offset)) return occurrence;
  }
  // Only a line that was blanked out is guessed at: elsewhere the word is a comment's or a keyword.
  const Word word(source, offset);
  const std::string_view name = word.extent.of(source.text);
  if (!index.module || word.extent.of(index.tree->source()->text) == name) return std::nullopt;
  for (const Symbol& symbol : scope_at(index, source, word).symbols) {
    if (symbol.name.text() == name) return Occurrence{word.extent, symbol};
  }
  return std::nullopt;
}

}  // namespace b17::lsp
