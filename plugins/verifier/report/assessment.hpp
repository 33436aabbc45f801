// A module's level and its trusted-base report.
#pragma once

#include <cstddef>
#include <vector>

#include "b17/report.hpp"
#include "diagnosis/runner.hpp"
#include "proof/item_proof.hpp"
#include "session.hpp"

namespace b17::verifier {

// The first `own` outcomes are reported on; the rest are of items that those rest on. It marks the
// closure in them, and disputes a goal of the closure that a test breaks.
Report assess(Session& session, Runner& runner, std::vector<ItemOutcome>& outcomes,
              std::size_t own);

}  // namespace b17::verifier
