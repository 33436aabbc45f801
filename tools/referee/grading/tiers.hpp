// Checking a submission's proofs again, so that a grade need not rest on the solver that found
// them.
#pragma once

#include <vector>

#include "b17/pipeline.hpp"
#include "b17/report.hpp"
#include "b17/stages/verifier.hpp"
#include "b17/support/json.hpp"

namespace b17::referee {

// Throws UsageError if the pipeline or the machine lacks something that the tier needs.
void require_stages_for(Pipeline& pipeline, Tier tier);

// For each item `{tier, short}`: the lowest tier among its goals and those that it rests on, and
// its own or the library's goals that fall short of `wanted`, each as `{node, reason}`.
std::vector<json::object> check_again(Pipeline& pipeline, const ModulePtr& module,
                                      const std::vector<const Item*>& items, Tier wanted,
                                      const SolvingOptions& solving);

}  // namespace b17::referee
