// A contract says nothing of a run that panics or diverges, so a proof alone can't tell refusing an
// input from shirking it. The reference says which it is.
#pragma once

#include <optional>
#include <vector>

#include "b17/diagnostics.hpp"
#include "b17/stages/verifier.hpp"
#include "runs/harness.hpp"

namespace b17::referee {

struct PanicFinding {
  Diagnostic diagnostic;  // `E-PANIC`, in the submission
  bool trusted = true;    // false if a solver crashed or was stopped, so that nothing is known
  bool diverges = false;  // it is no panic but a run that does not end, under `E-PROOF-TERM`
};

// The `panic` statements that a spec's def may reach, itself or through its callees.
std::vector<Term> panics_behind(const Item& spec);

// Whether a run of it may end with no result, or not end, whatever the proofs say.
bool may_shirk(const Item& spec);

// For a spec of the task, and a submission whose goals are all proved. Where the reference has
//   no panic:  each of the submission's must be proved unreachable;
//   a panic:   it must not panic where the reference returns, on inputs around its own constants;
//   no def:    it must not have a reachable panic that its proof can do without, unless the
//              spec's `panics` clause says where it may.
// Code that can't be run has only a proof or that clause to excuse it. With the effect `diverge`,
// it must be proved to end if the reference is, and otherwise end on such inputs where that does.
std::optional<PanicFinding> find_forbidden_panic(Pipeline& pipeline, Harness& harness,
                                                 const Item& spec, const VerifyRequest& proving);

}  // namespace b17::referee
