// The kinds of guess. Each has a file of its own.
#pragma once

#include "guesses/loop_changes.hpp"

namespace b17::lower {

// For each integer and length that the loop changes: its order against 0, its first value and the
// terms that the loop compares it with, and how far it can get in so many passes.
GhostTerms guess_bounds(const LoopChanges& changes);
// The lengths and fields that the loop leaves as they were.
GhostTerms guess_frames(LoopChanges& changes);

// Both give at least one, the likeliest first.
GhostTerms guess_loop_measures(const LoopChanges& changes);
GhostTerms guess_function_measures(const Module& module, const ir::Function& function);

constexpr bool is_comparison(Kind kind) {
  return is_one_of(kind, Kind::Less, Kind::LessEqual, Kind::Greater, Kind::GreaterEqual,
                   Kind::Equal, Kind::NotEqual);
}

}  // namespace b17::lower
