// The items of a file or of the workspace. They are read from tokens, so errors don't hide them.
#include <boost/algorithm/string/predicate.hpp>
#include <set>

#include "features/features.hpp"

namespace b17::lsp {
namespace {

// LSP's SymbolKind.
int symbol_kind(const ItemOutline& item, const Abilities& client) {
  constexpr int kClass = 5;
  constexpr int kFunction = 12;
  constexpr int kConstant = 14;
  constexpr int kStruct = 23;
  if (item.name.starts_with("data ")) return client.has_new_symbol_kinds ? kStruct : kClass;
  return item.name.starts_with("const ") ? kConstant : kFunction;
}

std::vector<ItemOutline> declared_items(const Source& source) {
  std::vector<ItemOutline> items = outline_items(source.text);
  std::erase_if(items, [](const ItemOutline& item) {
    return item.name.starts_with("use ") || name_in(item).empty();
  });
  return items;
}

json::object flat_symbol(const ItemOutline& item, const File& file, const Abilities& client) {
  return {{"name", name_in(item)},
          {"kind", symbol_kind(item, client)},
          {"location", file.location({item.begin, item.end})}};
}

}  // namespace

json::value document_symbols(const Query& query) {
  const File file{query.document.uri, query.lines()};
  json::array symbols;
  for (const ItemOutline& item : declared_items(query.source())) {
    if (!query.client.nested_symbols) {
      symbols.emplace_back(flat_symbol(item, file, query.client));
      continue;
    }
    symbols.emplace_back(
        json::object{{"name", name_in(item)},
                     {"detail", item.name.substr(0, item.name.find(' '))},
                     {"kind", symbol_kind(item, query.client)},
                     {"range", file.lines.range({item.begin, item.end})},
                     {"selectionRange", file.lines.range(name_extent(item, query.source()))}});
  }
  return symbols;
}

json::value workspace_symbols(Workspace& workspace, const json::object& params,
                              const Abilities& client) {
  const std::string wanted = string_in(params, "query");
  std::set<std::string> seen;
  json::array symbols;
  const auto search = [&](const std::vector<Target>& members) {
    for (const Target& member : members) {
      if (!seen.insert(member.source->name).second) continue;
      const File file = workspace.file_of(*member.source);
      for (const ItemOutline& item : declared_items(*member.source)) {
        if (boost::icontains(name_in(item), wanted))
          symbols.emplace_back(flat_symbol(item, file, client));
      }
    }
  };
  for (const Document& document : workspace.documents()) search(workspace.family(document));
  for (const std::string& manifest : workspace.root_manifests())
    search(workspace.members_of(manifest));
  return symbols;
}

}  // namespace b17::lsp
