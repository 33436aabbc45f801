// Inputs whose numbers and lengths lie around the constants that a def compares them with.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "b17/module.hpp"
#include "b17/support/integer.hpp"
#include "b17/support/random.hpp"
#include "b17/value.hpp"

namespace b17::referee {

// The constants in a def and its callees, with their sums and products, also through variables.
// Each comes with its two neighbours and its negation. Those that the reference's code lacks come
// first.
std::vector<Integer> constants_behind(const Module& submission, const Item& spec,
                                      const Module& solution, const Item& reference);

// Changes of some starting inputs, always in the same order. They fit the parameters' types, and
// may break the `requires`. First each constant goes into each place alone; then several at once.
class NearbyInputs {
 public:
  NearbyInputs(const Module& module, const Item& spec, std::vector<Values> starts,
               std::vector<Integer> constants);

  // Nothing if there are no starts or no constants.
  std::optional<Values> next();

 private:
  Values change_one_place();
  Values change_several_places();

  const Module& module_;
  std::vector<Type> types_;
  std::vector<Values> starts_;
  std::vector<Integer> constants_;
  std::size_t constant_ = 0;
  std::size_t place_ = 0;
  std::int64_t added_ = 0;
  SplitMix64 random_{0};
};

}  // namespace b17::referee
