// Reading what a built binary prints back into a trace.
#pragma once

#include <string_view>

#include "b17/trace.hpp"

namespace b17::backend_rust {

// Adds one line of a run's output to `trace`, and tells whether it was the last. Throws UsageError
// on `refused`, and Fault on a line that no binary prints.
bool read_reply(std::string_view line, Trace& trace);

}  // namespace b17::backend_rust
