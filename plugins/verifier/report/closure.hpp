// The closure: the proved goals whose proofs rest on nothing unproved.
#pragma once

#include <vector>

#include "proof/item_proof.hpp"
#include "session.hpp"

namespace b17::verifier {

// Sets GoalResult::in_closure. An item with no outcome counts only if it is the core library's.
void find_closure(Session& session, const Module& module, std::vector<ItemOutcome>& outcomes);

}  // namespace b17::verifier
