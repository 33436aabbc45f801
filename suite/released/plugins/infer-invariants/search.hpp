// Houdini: assume all guesses, drop those that don't prove, and repeat. Then drop the needless.
#pragma once

#include <cstddef>

#include "oracle.hpp"

namespace b17::infer {

struct Finding {
  Guesses invariants;        // empty if no guess helps, or none is needed
  std::size_t unproved = 0;  // how many of the item's own goals fail without them
  std::size_t mended = 0;    // how many of those prove with them
  bool suffices = false;     // any others prove on a higher rung
  bool cut_short = false;    // the effort ran out
};

// `guesses` are those of the oracle's draft.
Finding search(Oracle& oracle, const Guesses& guesses);

}  // namespace b17::infer
