// Edits that the client is asked to make.
#pragma once

#include <string>
#include <utility>

#include "features/features.hpp"

namespace b17::lsp {

// Refuses the request if the server's text may not be the client's, as an edit would then do harm.
void require_texts_in_step(const Query& query);

// LSP's WorkspaceEdit. If the client allows it, this names the version of each open document, so
// that the client rejects an edit which the user's typing has overtaken.
class WorkspaceEdit {
 public:
  explicit WorkspaceEdit(const Query& query) : query_(query) {}

  void add(const std::string& uri, json::array edits);
  json::object take() { return std::move(edit_); }

 private:
  const Query& query_;
  json::object edit_;
};

}  // namespace b17::lsp
