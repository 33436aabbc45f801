#include "features/edits.hpp"

namespace b17::lsp {

void require_texts_in_step(const Query& query) {
  if (const Document* lost = query.workspace.lost_beside(query.document)) {
    throw Refusal(kRequestFailed,
                  "the server missed a change to " + lost->path + "; save that file first");
  }
}

void WorkspaceEdit::add(const std::string& uri, json::array edits) {
  if (!query_.client.versions_edits) {
    json::value& changes = edit_.emplace("changes", json::object()).first->value();
    changes.as_object()[uri] = std::move(edits);
    return;
  }
  json::object document{{"uri", uri}, {"version", nullptr}};
  if (const Document* open = query_.workspace.find(uri)) document["version"] = open->version;
  json::value& changes = edit_.emplace("documentChanges", json::array()).first->value();
  changes.as_array().emplace_back(
      json::object{{"textDocument", std::move(document)}, {"edits", std::move(edits)}});
}

}  // namespace b17::lsp
