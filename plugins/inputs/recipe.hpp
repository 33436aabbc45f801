// A recipe says how each place in an input is filled: this vector sorted, that field a subtree's
// maximum. One that met a `requires` once is likely to meet it again, at any scale.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <map>
#include <utility>

#include "b17/support/random.hpp"

namespace b17::inputs {

// A place in the parameters' types. All elements of a vector share one, and so does a data type's
// field at every depth.
using Place = std::uint64_t;
inline Place place_within(Place place, std::uint64_t step) {
  return SplitMix64(place * 31 + step).next();
}

enum class Choice : std::uint8_t {
  Rule,
  Constant,
  Length,
  Order,
  Graph,
  Connected,
  Target,
  Split,
  Text
};

class Recipe {
 public:
  // One of `count`, picked at random the first time that it is asked for.
  std::size_t choose(Place place, Choice choice, std::size_t count, SplitMix64& random) {
    const auto [known, is_new] = choices_.try_emplace({place, choice});
    if (is_new) known->second = random.next();
    return known->second % count;
  }

  void forget_one(SplitMix64& random) {
    if (choices_.empty()) return;
    choices_.erase(
        std::next(choices_.begin(), static_cast<std::ptrdiff_t>(random.below(choices_.size()))));
  }

 private:
  std::map<std::pair<Place, Choice>, std::uint64_t> choices_;
};

}  // namespace b17::inputs
