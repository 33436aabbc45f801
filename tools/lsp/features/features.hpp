// The requests about a document. Each gives its result, or throws Refusal.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "names/scope.hpp"
#include "protocol/params.hpp"
#include "workspace/workspace.hpp"

namespace b17::lsp {

struct Query {
  Workspace& workspace;
  Document& document;
  const json::object& params;
  const Abilities& client;

  Pipeline& pipeline() const { return workspace.pipeline(); }
  Analysis& analysis() const { return workspace.analysis(document); }
  const Source& source() const { return analysis().source(); }
  const Lines& lines() const { return analysis().lines; }
  // For a request that has a `position`.
  std::uint32_t offset() const { return lines().offset(object_in(params, "position")); }
  const Index& index() const { return workspace.index(document, offset()); }
  std::optional<Occurrence> occurrence() const {
    auto known = occurrence_at(index(), offset());
    return known || analysis().checked.module ? known : guess_at(index(), source(), offset());
  }
};

json::value hover(const Query& query);
json::value definition(const Query& query);
json::value references(const Query& query);
json::value prepare_rename(const Query& query);
json::value rename_symbol(const Query& query);
json::value completion(const Query& query);
json::value document_symbols(const Query& query);
json::value formatting(const Query& query);
json::value code_actions(const Query& query);
json::value code_lenses(const Query& query);

// Of the open documents, their projects, and the projects of the folders that are open.
json::value workspace_symbols(Workspace& workspace, const json::object& params,
                              const Abilities& client);

// A type in a file's spelling; empty if the checker could not tell it.
std::string type_text(Type type, const Source& source);

}  // namespace b17::lsp
