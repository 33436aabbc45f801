// The parts of a report that say what it is about, and the report of a recheck.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "b17/kit/roles/rechecker.hpp"
#include "b17/kit/targets.hpp"
#include "b17/report.hpp"

namespace b17 {

// What identify_program gives, with the stages that make the goals, the axioms that those assume,
// and the unsigned specs.
Report describe_goal_source(Pipeline& pipeline, const Module& module);

void add_stage(const StageInfo& stage, Report& report);

// The module's own unsigned specs, then those that it reaches in other modules.
std::vector<std::string> unsigned_specs(Pipeline& pipeline, const Module& module,
                                        const std::optional<std::string>& allowed_signers);

// A report on a target whose proofs were checked again, but for its level. `items` are the
// subject's own, and then those that they reach.
Report describe_recheck(Pipeline& pipeline, const Target& target, const ProofSubject& subject,
                        const std::vector<const RecheckedItem*>& items, const Solver& solver,
                        const std::optional<Report::StageDigest>& kernel);

}  // namespace b17
