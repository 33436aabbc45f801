// The search for inputs on which a def comes nearest to its `cost`. Ways of making an input are
// bred on small ones, where a run is cheap, and the best are carried to ever larger ones.
#pragma once

#include <cstdint>
#include <vector>

#include "requirements.hpp"
#include "type_facts.hpp"

namespace b17::inputs {

// As InputSource::costliest.
std::vector<CountedRun> find_worst_cases(TypeFacts& facts, const Requirements& requirements,
                                         const Item& item, CheckedProgram& program,
                                         std::uint64_t fuel);

}  // namespace b17::inputs
