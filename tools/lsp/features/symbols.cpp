// The items of a file or of the workspace. They are read from tokens, so errors don't hide them.
#include <boost/algorithm/string/predicate.hpp>
#include <set>

#include "features/features.hpp"

namespace b17::lsp {
namespace {

// LSP's SymbolKind.
int symbol_kind(const ItemOutline& item) {
  constexpr int kFunction = 12;
  constexpr int kConstant = 14;
  constexpr int kStruct = 23;
  if (item.name.starts_with("data ")) return kStruct;
  return item.name.starts_with("const ") ? kConstant : kFunction;
}

std::vector<ItemOutline> declared_items(const Source& source) {
  std::vector<ItemOutline> items = outline_items(source.text);
  std::erase_if(items, [](const ItemOutline& item) {
    return item.name.starts_with("use ") || name_in(item).empty();
  });
  return items;
}

json::object flat_symbol(const ItemOutline& item, const File& file) {
  return {{"name", name_in(item)},
          {"kind", symbol_kind(item)},
          {"location", file.location({item.begin, item.end})}};
}

}  // namespace

json::value document_symbols(const Query& query) {
  const File file{query.document.uri, query.lines()};
  json::array symbols;
  for (const ItemOutline& item : declared_items(query.source())) {
    if (!query.client.nested_symbols) {
      symbols.emplace_back(flat_symbol(item, file));
      continue;
    }
    symbols.emplace_back(
        json::object{{"name", name_in(item)},
                     {"detail", item.name.substr(0, item.name.find(' '))},
                     {"kind", symbol_kind(item)},
                     {"range", file.lines.range({item.begin, item.end})},
                     {"selectionRange", file.lines.range(name_extent(item, query.source()))}});
  }
  return symbols;
}

json::value workspace_symbols(Workspace& workspace, const json::object& params) {
  const std::string wanted = string_in(params, "query");
  std::set<std::string> seen;
  json::array symbols;
  for (const Document& document : workspace.documents()) {
    for (const Target& member : workspace.family(document)) {
      if (!seen.insert(member.source->name).second) continue;
      const File file = workspace.file_of(*member.source);
      for (const ItemOutline& item : declared_items(*member.source)) {
        if (boost::icontains(name_in(item), wanted)) symbols.emplace_back(flat_symbol(item, file));
      }
    }
  }
  return symbols;
}

}  // namespace b17::lsp
