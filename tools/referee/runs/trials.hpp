// Runs of a submission, on the interpreter and on the pipeline's other executors.
#pragma once

#include <string>
#include <vector>

#include "b17/support/json.hpp"
#include "runs/harness.hpp"

namespace b17::referee {

// For each spec `{inputs, agreed, panics, limited}`, and a `finding` of `{verdict, reason}` where
// the runs count against it. Throws UsageError if the pipeline has no other executor.
json::array run_trials(Pipeline& pipeline, Harness& harness, const std::vector<const Item*>& specs);

// Such as `the Rust agrees`.
std::string executors_agree(Pipeline& pipeline);

}  // namespace b17::referee
