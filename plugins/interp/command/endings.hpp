// Telling the user how a run ended.
#pragma once

#include <string>

#include "b17/stages/running.hpp"

namespace b17::interp {

// All that `run` prints of a def's run, in the module's spelling.
std::string trace_text(const Module& module, const Item& item, const Trace& trace,
                       const RunOptions& options);
// Advice on standard error, if the run met a limit. The trace's format has no room for it.
void explain_limit(const Trace& trace, const RunOptions& options);
// Says on standard error what went wrong in a run of `main`, and gives its exit code. `loss` is the
// errno of output that could not be delivered, or 0.
int conclude_main(const Trace& trace, int loss, const RunOptions& options);

}  // namespace b17::interp
