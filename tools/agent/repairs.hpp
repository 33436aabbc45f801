// Repairs: edits that were tried, and remove a diagnostic without adding another. A diagnostic gets
// at most one, so a reader may apply the whole list.
#pragma once

#include "session.hpp"

namespace b17::agent {

// Tries what the parser and the checker suggested for a target that fails tier 0.
void try_suggestions(const Session& session, const Target& target, Diagnostics& diagnostics);

// Tries invariants that bound a loop's counters and lengths, for goals that no run refutes.
void try_loop_bounds(const Session& session, Verification& verification);

// Tries invariants about `steps`, for a bound or a claim about them that no run refutes.
void try_steps_invariants(const Session& session, Verification& verification);

}  // namespace b17::agent
