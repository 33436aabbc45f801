// What `emit` and `build` have the verifier show before they write anything.
#pragma once

#include <cstdint>

#include "b17/command.hpp"
#include "b17/stages/verifier.hpp"
#include "emit/checks.hpp"

namespace b17::backend_rust {

enum class Scope : std::uint8_t {
  OwnItems,      // and what they rest on, as `verify` takes a module
  WholeProgram,  // all of the used modules too, since their code is built as well
};

// Applies the pipeline's rewriters, as `verify` does, and gives a verification with a report.
// Throws Fault if it can't be trusted.
Verification assess(const Invocation& invocation, const ModulePtr& module, Scope scope);

// What `--proved` builds with.
Checks proved_checks(Pipeline& pipeline, const Verification& verification);

// The same from the solvers' first rungs alone, and with no rewriter.
Checks quickly_proved_checks(Pipeline& pipeline, const ModulePtr& module);

// Names on standard error each goal that is not proved, each spec with no def, and each extern
// outside std that the proofs assume.
void warn_of_unproved(const Verification& verification);

}  // namespace b17::backend_rust
