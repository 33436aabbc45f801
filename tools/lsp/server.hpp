// The Language Server Protocol, on standard input and output.
#pragma once

#include "b17/errors.hpp"
#include "b17/pipeline.hpp"
#include "b17/stages/verifier.hpp"

namespace b17::lsp {

// Until `exit` or the end of the input. It succeeds only if `shutdown` came first.
Exit run_server(Pipeline& pipeline, const SolvingOptions& solving);

}  // namespace b17::lsp
