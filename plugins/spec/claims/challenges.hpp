// Spec challenges: proofs that a spec is broken, which anyone can have made again.
#pragma once

#include <optional>

#include "b17/kit/roles/workbench.hpp"
#include "claims/claim.hpp"

namespace b17::spec {

// That no input meets the `requires`.
Proof prove_unsatisfiable(Subject& subject, Effort effort);
// That no output meets the `ensures` on this input.
Proof prove_no_output(Subject& subject, const Values& input, Effort effort);

// From a proof of the first kind, or of the second with its input.
json::object challenge_of(Subject& subject, const Proof& proof, const std::optional<Values>& input);

ChallengeRuling recheck(Pipeline& pipeline, const ModulePtr& module, const json::value& challenge,
                        const SolvingOptions& solving);

}  // namespace b17::spec
