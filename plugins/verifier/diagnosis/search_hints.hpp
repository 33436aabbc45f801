// Advice for a loop that searches. It may write nothing and so forget nothing, and yet only an
// invariant can tell a later goal that the earlier passes found nothing.
#pragma once

#include <optional>
#include <vector>

#include "b17/goals.hpp"
#include "diagnosis/loop_hints.hpp"

namespace b17::verifier {

// Gives a hint if `claim` speaks of many elements, and the goal follows passes of a loop that can
// leave early and has no invariant of that kind.
std::optional<LoopHint> search_hint(const Module& module, const GoalSite& site,
                                    const std::vector<Term>& claim);

}  // namespace b17::verifier
