// Which of the kit's guesses the stage tries, and in what order.
#pragma once

#include <array>
#include <b17/kit/term_builder.hpp>
#include <b17/module.hpp>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace b17::infer {

// A later tier is tried only if the earlier ones leave a goal unproved.
enum class Tier : std::uint8_t { Bounds, Relations, Weakenings };
inline constexpr std::array kTiers{Tier::Bounds, Tier::Relations, Tier::Weakenings};

struct Guess {
  Term loop;
  Tier tier = Tier::Bounds;
  build::Node invariant;  // the whole clause
  std::string new_index;  // what it calls the loop's index, if it uses that and it has no name
};
// Those for one loop are together, the ones that a reader would rather see first.
using Guesses = std::vector<Guess>;

// At most `limit` for each loop and tier.
Guesses guess_invariants(const Module& module, const Item& item, std::size_t limit);

}  // namespace b17::infer
