// Ready-made values for the types that drawing field by field would hardly ever get right.
#pragma once

#include <cstdint>

#include "b17/pipeline.hpp"
#include "requirements.hpp"
#include "type_facts.hpp"

namespace b17::inputs {

// Gives `facts` specimens of the types within an item's parameters. Another module's opaque type,
// such as a hash map, is made and changed by that module's public functions, and so meets its
// invariant. A writer's stand-in is mostly empty.
void collect_specimens(Pipeline& pipeline, const Module& module, const Requirements& requirements,
                       std::uint64_t seed, TypeFacts& facts);

}  // namespace b17::inputs
