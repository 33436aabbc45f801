// The integers written in a `requires`, and in the functions that it reaches.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "b17/module.hpp"

namespace b17::inputs {

struct Constants {
  Constants() = default;
  Constants(const Module& module, const Item& item);

  std::vector<std::int64_t> numbers;  // with 0 and 1
  std::vector<std::size_t> lengths;   // that a vector may be meant to have

  // In B17-2, of all the item and of what it calls, since a def often branches on a certain byte.
  std::vector<Integer> literals;
  std::vector<std::string> texts;

 private:
  void read_requires(const Module& module, const Item& item);
  void read_program(const Module& module, const Item& item);
};

}  // namespace b17::inputs
