// From a name to its declaration, and to all its uses.
#include "features/features.hpp"

namespace b17::lsp {

json::value definition(const Query& query) {
  const auto occurrence = query.occurrence();
  if (!occurrence) return nullptr;
  const Symbol& symbol = occurrence->symbol;
  const Span& span = symbol.name.span();
  const Extent extent = written_extent(symbol.name).value_or(Extent{span.begin, span.end});
  if (symbol.source()->name == query.source().name) {
    return File{query.document.uri, query.lines()}.location(extent);
  }
  return query.workspace.file_of(*symbol.source()).location(extent);
}

json::value references(const Query& query) {
  const auto wanted = query.occurrence();
  if (!wanted) return nullptr;
  const json::value* flag = object_in(query.params, "context").if_contains("includeDeclaration");
  const bool with_declaration = flag != nullptr && *flag == json::value(true);
  const Symbol::Key key = wanted->symbol.key();
  json::array locations;
  const auto search = [&](const Index& index, const Source& source, const File& file) {
    for (const auto& [extent, symbol] : index.occurrences) {
      if (symbol.key() != key) continue;
      const bool declares =
          symbol.source()->name == source.name && extent.end == symbol.name.span().end;
      if (with_declaration || !declares) locations.emplace_back(file.location(extent));
    }
  };
  search(query.index(), query.source(), {query.document.uri, query.lines()});
  if (wanted->symbol.sort == Symbol::Sort::Variable) return locations;
  for (const Target& member : query.workspace.family(query.document)) {
    const Source& source = *member.source;
    if (source.name == query.source().name) continue;
    search(index_target(query.pipeline(), member), source, query.workspace.file_of(source));
  }
  return locations;
}

}  // namespace b17::lsp
