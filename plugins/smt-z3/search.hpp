// One attempt at one query, in a context of its own, so that no earlier call can sway it.
#pragma once

#include <cstdint>

#include "b17/query.hpp"

namespace b17::smt_z3 {

// Runs under the parameters that `configure` last set. Throws Z3Error.
smt::Answer search(const smt::Query& query, std::uint32_t rung, std::uint64_t budget);

}  // namespace b17::smt_z3
