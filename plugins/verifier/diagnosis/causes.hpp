// Sorts an item's unproved goals by their likely cause, so that one cause gets one diagnostic.
#pragma once

#include <vector>

#include "b17/goals.hpp"
#include "solving/prover.hpp"

namespace b17::verifier {

// Each of `unproved` is in one group, in its order. Goals are put together when at least three are
// of one family, and are the same clause, or checks of one kind on the same values. Two failures
// are as likely to be two mistakes.
std::vector<GoalIndexes> group_by_cause(const Module& module, const GoalSet& goals,
                                        const GoalIndexes& unproved);

}  // namespace b17::verifier
