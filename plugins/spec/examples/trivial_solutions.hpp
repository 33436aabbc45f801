// Implementations that do no work and still meet a spec.
#pragma once

#include "examples/examples.hpp"

namespace b17::spec {

// `[{kind, returns, verdict}]`, with at most one of each kind: `constant`, `do-nothing`, `panic`.
json::array find_trivial_solutions(Subject& subject, Rows inputs);

}  // namespace b17::spec
