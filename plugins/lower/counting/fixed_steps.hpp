// The least and the most steps that some code takes, where both are plain numbers.
#pragma once

#include <optional>
#include <utility>

#include "b17/ir.hpp"

namespace b17::lower {

using StepRange = std::optional<std::pair<Integer, Integer>>;

// Proofs take these on trust, so each gives nothing wherever a count depends on a value.
StepRange fixed_steps(const Module& module, const ir::Charges& charges);
// At any of its exits.
StepRange fixed_steps(const Module& module, const ir::Function& function);

}  // namespace b17::lower
