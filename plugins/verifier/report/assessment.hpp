// A module's level and its trusted-base report.
#pragma once

#include <cstddef>
#include <vector>

#include "b17/report.hpp"
#include "diagnosis/runner.hpp"
#include "proof/item_proof.hpp"
#include "session.hpp"

namespace b17::verifier {

// The outcomes are those of the items asked for, and then of all that those rest on. Every one
// counts alike, whichever module it is in. It marks the closure in them, and disputes a goal of the
// closure that a test breaks.
Report assess(Session& session, Runner& runner, std::vector<ItemOutcome>& outcomes,
              std::size_t asked_for);

}  // namespace b17::verifier
