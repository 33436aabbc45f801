// Arguments at the edges of their types.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "b17/module.hpp"
#include "b17/value.hpp"

namespace b17::crosscheck_backends {

// Rows of MIN, MAX, zero, both signs, empty and short vectors and each constructor, with no regard
// to `requires`: every combination if there are at most `limit`, or else a seeded choice.
std::vector<Values> corner_rows(const Module& module, const std::vector<Type>& types,
                                std::size_t limit, std::uint64_t seed);

}  // namespace b17::crosscheck_backends
