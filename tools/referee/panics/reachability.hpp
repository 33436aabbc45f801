// Proofs about a def's panics and endless runs. Each is made on a copy of the module in which they
// are rewritten.
#pragma once

#include <optional>
#include <string>

#include "b17/pipeline.hpp"
#include "b17/stages/running.hpp"
#include "b17/stages/verifier.hpp"

namespace b17::referee {

// A panic that is not proved unreachable.
struct OpenPanic {
  Term statement;          // or a call that may panic
  bool trusted = true;     // no solver crashed or was stopped on it
  std::string reached_by;  // a call of the def that holds it, if one is known
};

// The first among those of the spec's def and its callees. The module's own goals must be proved.
std::optional<OpenPanic> find_open_panic(Pipeline& pipeline, const Module& module, const Item& spec,
                                         const VerifyRequest& proving);

// Whether that code has no panic left and still verifies, once each `if` with an arm that ends in a
// panic is replaced by its other arm.
bool verifies_without_panics(Pipeline& pipeline, const Module& module, const Item& spec,
                             const VerifyRequest& proving);

// Whether a def and its callees are proved to end, once their specs lose the effect `diverge`.
Truth verifies_without_divergence(Pipeline& pipeline, const Module& module, const Item& spec,
                                  const VerifyRequest& proving);

}  // namespace b17::referee
