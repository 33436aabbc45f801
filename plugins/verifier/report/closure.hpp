// The closure: the proved goals whose proofs rest on nothing unproved.
#pragma once

#include <unordered_map>
#include <vector>

#include "proof/item_proof.hpp"
#include "session.hpp"

namespace b17::verifier {

// Clears GoalResult::in_closure where it doesn't hold, in the outcomes that are in doubt. `all` has
// those and the settled ones. An item with no outcome counts only if it is the core library's.
void shrink_closure(Session& session, const Module& module,
                    const std::vector<ItemOutcome*>& in_doubt,
                    const std::unordered_map<const Item*, ItemOutcome>& all);

}  // namespace b17::verifier
