// What is known of a task apart from its spec: how to make inputs, and how to judge a result.
// None of it reads Babel-17, so it also catches a spec that says the wrong thing.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "b17/support/random.hpp"
#include "b17/value.hpp"

namespace b17::gym {

// A large input tells the task's algorithm from brute force, yet the suite's own solution ends on
// it well within 20 million steps and 5,000 nested calls.
enum class InputSize : std::uint8_t { Small, Large };

struct Reference {
  // The task's file stem, such as `fib` or `bfs`; or its ID, if it is one of `cost`.
  std::string_view name;
  // Arguments of the task's first spec that meet its `requires`. They depend on the draws alone.
  std::function<Values(SplitMix64& random, InputSize size)> generate;
  // Why these results are wrong for these generated arguments, in a clause such as `returned 3,
  // but the sum is 4`; nothing if they are right. Results have the spec's types but any value.
  std::function<std::optional<std::string>(const Values& arguments, const Values& results)> check;
};

// Null if the task has none.
const Reference* find_reference(std::string_view name);

}  // namespace b17::gym
