// The language's `hash`, which every executor computes alike.
#pragma once

#include <cstddef>
#include <functional>

#include "values/cell.hpp"

namespace b17::interp {

// A u64, or unknown for a value that holds a set, a map or a multiset. A shared part is read each
// time that it occurs, so `charge` is told of the cells as they come.
Cell fixed_hash(const Cell& value, const std::function<void(std::size_t)>& charge);

}  // namespace b17::interp
