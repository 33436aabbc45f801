// `agent edit` and `agent items`. What an edit means is in b17/edits.hpp.
#pragma once

#include <string>
#include <vector>

#include "b17/kit/edits.hpp"
#include "session.hpp"

namespace b17::agent {

// From `{"version": 1, "edits": […]}`, or a bare array such as a diagnostic's `repairs`. Throws
// UsageError.
std::vector<Edit> read_edits(const json::value& document);

struct Edited {
  SourcePtr source;
  json::object summary;  // `{applied, hashes: {ITEM: HASH}}`, for the items that changed
};

// These throw EditRefused, also where a module that parsed would parse no longer.
Edited edit_source(const Session& session, const Source& source, std::vector<Edit> edits);
// Other processes that edit the file this way wait their turn, so that no edit is lost.
Edited edit_file(const Session& session, const std::string& path, const std::vector<Edit>& edits);

// `{module: HASH, items: [{item, hash, line}]}`.
json::object items_json(const Source& source);

}  // namespace b17::agent
