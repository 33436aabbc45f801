// The generator's choices, which depend on its seed alone.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <vector>

#include "b17/support/random.hpp"

namespace b17::crosscheck_backends {

// C++ leaves the order of a call's arguments open, so no two of them may throw the dice.
class Dice {
 public:
  // A way to make something, which gives nothing where it doesn't apply.
  template <typename T>
  struct Option {
    std::size_t weight;
    std::function<std::optional<T>()> make;
  };

  explicit Dice(std::uint64_t seed) : random_(seed) {}

  std::size_t below(std::size_t bound) { return random_.below(bound); }
  bool chance(std::size_t percent) { return below(100) < percent; }

  template <typename T>
  T pick(const std::vector<T>& choices) {
    return choices[below(choices.size())];
  }

  // Tries options by their weights until one applies. At least one must always apply.
  template <typename T>
  T choose(std::initializer_list<Option<T>> options) {
    std::size_t total = 0;
    for (const Option<T>& option : options) total += option.weight;
    while (true) {
      const Option<T>* option = options.begin();
      for (std::size_t roll = below(total); roll >= option->weight; ++option) {
        roll -= option->weight;
      }
      if (std::optional<T> made = option->make()) return *made;
    }
  }

 private:
  SplitMix64 random_;
};

}  // namespace b17::crosscheck_backends
