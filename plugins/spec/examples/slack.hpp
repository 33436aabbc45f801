// How much of its `cost` a def uses. This is measured on runs, so it is advice and proves nothing.
#pragma once

#include "subject.hpp"

namespace b17::spec {

// `{bound, verdict, runs: [{scale, steps, bound}], input?}` for a spec with a `cost`. The verdict
// is `fits`, `outgrows` or `generous`; `exceeded`, with the input; or `unmeasured`.
json::object measure_slack(Subject& subject);

}  // namespace b17::spec
