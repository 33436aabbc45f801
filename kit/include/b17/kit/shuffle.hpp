// For solvers whose own seed changes little or nothing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "b17/formulas.hpp"
#include "b17/support/random.hpp"

namespace b17::smt {

// The same order on every machine. Seed 0 keeps the given one.
inline Exprs shuffled(Exprs formulas, std::uint32_t seed) {
  SplitMix64 random(seed);
  for (std::size_t left = formulas.size(); seed != 0 && left > 1; --left) {
    std::swap(formulas[left - 1], formulas[random.below(left)]);
  }
  return formulas;
}

}  // namespace b17::smt
