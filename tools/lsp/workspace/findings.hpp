// Diagnostics as an editor shows them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "b17/diagnostics.hpp"
#include "b17/support/json.hpp"
#include "protocol/lines.hpp"

namespace b17::lsp {

// It points into no tree, so a worker can send it back.
struct Finding {
  Extent extent;
  bool is_error = true;
  std::string code;
  std::string message;
  std::string counterexample;  // empty if there is none
  std::optional<Splice> repair;
};

// A diagnostic about another file is shown at the start of `source`.
std::vector<Finding> findings_of(const Diagnostics& diagnostics, const Source& source);
json::object to_diagnostic(const Finding& finding, const Lines& lines);

json::array pack_findings(const std::vector<Finding>& findings);
std::vector<Finding> unpack_findings(const json::array& packed);

}  // namespace b17::lsp
