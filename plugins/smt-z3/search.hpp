// One attempt at one query.
#pragma once

#include <cstdint>

#include "b17/query.hpp"

namespace b17::smt_z3 {

// Both run under the parameters that `configure` last set, and throw Z3Error.
smt::Answer search(const smt::Query& query, std::uint32_t rung, std::uint64_t budget);
// series.cpp
smt::Answer search_series(const smt::Query& query);

}  // namespace b17::smt_z3
