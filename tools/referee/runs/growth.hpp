// How the interpreter's steps grow with the size of the input.
#pragma once

#include "b17/support/json.hpp"
#include "runs/harness.hpp"

namespace b17::referee {

// `{measure, points: [{size, steps, reference_steps?}], exponent, reference_exponent,
// against_reference}`; null for a spec whose inputs don't come in sizes.
json::value measure_growth(Harness& harness, const Item& spec);

}  // namespace b17::referee
