// The last resort, for a goal that a solver proves without instances, as by a set's lambda.
#pragma once

#include "b17/kit/roles/proofs.hpp"
#include "skolemisation.hpp"

namespace b17::find_proofs {

// Each quantifier at a few hundred combinations of the terms nearest to the claim.
Instantiation enumerate_instances(const Skolemisation& skolemised);

}  // namespace b17::find_proofs
