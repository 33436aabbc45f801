// Holding the prover's count of steps against the interpreter's, on generated defs.
#pragma once

#include <cstdint>

#include "b17/pipeline.hpp"
#include "tally.hpp"

namespace b17::crosscheck_backends::costs {

// Counts `costed`, `exact`, `exact_proved` and `counted_runs`. A def that is proved and that a
// checked run breaks is `unsound`. One whose exact claim a run breaks, or whose count depends on
// whether the run is checked, is a `miscount`.
void try_defs(Pipeline& pipeline, const ModulePtr& module, bool thorough, std::uint64_t seed,
              Tally& tally);

}  // namespace b17::crosscheck_backends::costs
