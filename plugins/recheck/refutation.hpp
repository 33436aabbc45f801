// Has a solver refute ground problems, in processes that may hang or crash.
#pragma once

#include <vector>

#include "b17/kit/roles/rechecker.hpp"
#include "b17/support/workers.hpp"

namespace b17::recheck {

// Gives each goal that has a problem its verdict. Throws Fault if the solver is caught lying.
void refute_problems(const std::vector<RecheckedGoal*>& goals, Solver& solver, WorkerLimits limits,
                     const RecheckRequest& request);

}  // namespace b17::recheck
