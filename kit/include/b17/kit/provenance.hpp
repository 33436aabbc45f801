// The digests by which a report names the program that it is about.
#pragma once

#include <string>

#include "b17/module.hpp"
#include "b17/report.hpp"
#include "b17/stages/proving.hpp"

namespace b17 {

// A report with only `module`, `input_sha256`, `subset`, `core_sha256` and `uses` filled in, and no
// item of a used module marked as assessed.
Report identify_program(const Module& module);

// A report's `prelude`: a digest of the generator's axioms and of the core library's hashes.
std::string prelude_digest(const GoalGenerator& generator, const Module& module);

}  // namespace b17
