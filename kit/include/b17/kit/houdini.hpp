// Houdini's method: assume all guesses, drop those that don't prove, and repeat.
#pragma once

#include <optional>
#include <utility>
#include <vector>

namespace b17::invariants {

// The guesses that prove when just they are assumed. `survivors` assumes the guesses that it is
// given, and returns those that it keeps; or nothing, to abandon the search.
template <typename Guess, typename Round>
std::optional<std::vector<Guess>> houdini(std::vector<Guess> guesses, const Round& survivors) {
  while (true) {
    std::optional<std::vector<Guess>> kept = survivors(std::as_const(guesses));
    if (!kept || kept->size() == guesses.size()) return kept;
    guesses = std::move(*kept);
  }
}

}  // namespace b17::invariants
