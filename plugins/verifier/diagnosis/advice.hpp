// What to do about a goal that is refuted, unproved or out of budget.
#pragma once

#include "b17/diagnostics.hpp"
#include "diagnosis/diagnosis.hpp"

namespace b17::verifier {

// Each sets the help, and may add notes.
void advise_on_refuted(const UnprovedGoal& unproved, Diagnostic& diagnostic);
void advise_on_unproved(const UnprovedGoal& unproved, Diagnostic& diagnostic);
void advise_on_budget(const UnprovedGoal& unproved, Diagnostic& diagnostic);
// After one of those, for a goal that is about the count of steps.
void advise_on_steps(const UnprovedGoal& unproved, Diagnostic& diagnostic);

}  // namespace b17::verifier
