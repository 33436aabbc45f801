// The errors of a project's modules that are not open, which an edit to another can cause.
#pragma once

#include <map>
#include <string>

#include "workspace/workspace.hpp"

namespace b17::lsp {

// LSP's diagnostics, by URI. A file with none is left out.
using DiagnosticsByUri = std::map<std::string, json::array>;

// Of tier 0, in each project that has a document open.
DiagnosticsByUri diagnose_closed_files(Workspace& workspace);

}  // namespace b17::lsp
