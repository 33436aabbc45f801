// Makes a row of values simpler for as long as it stays interesting, as a counterexample is.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include "b17/value.hpp"

namespace b17 {

struct Shrinker {
  // Where the search goes on once a value has shrunk.
  enum class Order : std::uint8_t { FromFirst, RoundRobin };

  // The values that are one small edit simpler than the row's value at an index.
  std::function<Values(std::size_t index, const Value&)> simpler;
  // A row of which it says true is kept.
  std::function<bool(const Values&)> is_interesting;
  std::size_t max_tries = 0;
  // If given, it is asked before each try, and ends the search by saying true.
  std::function<bool()> is_spent;
  Order order = Order::FromFirst;

  Values shrink(Values row) const;
};

}  // namespace b17
