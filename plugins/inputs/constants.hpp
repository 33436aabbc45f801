// The integers written in a `requires`, and in the ghost-fns that it reaches.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "b17/module.hpp"

namespace b17::inputs {

struct Constants {
  Constants(const Module& module, const Item& item);

  std::vector<std::int64_t> numbers;  // with 0 and 1
  std::vector<std::size_t> lengths;   // that a vector may be meant to have
};

}  // namespace b17::inputs
