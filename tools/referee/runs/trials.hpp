// Runs of a submission, on the interpreter and as the Rust that it compiles to.
#pragma once

#include <vector>

#include "b17/support/json.hpp"
#include "runs/harness.hpp"

namespace b17::referee {

// For each spec `{inputs, agreed, panics, limited}`, and a `finding` of `{verdict, reason}` where
// the runs count against it. Throws UsageError if the pipeline can't compile.
json::array run_trials(Pipeline& pipeline, Bench& bench, const std::vector<const Item*>& specs);

}  // namespace b17::referee
