// The stage's options, and the Z3 parameters that an attempt runs under.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "b17/options.hpp"
#include "b17/query.hpp"
#include "traits.hpp"

namespace b17::smt_z3 {

inline constexpr std::uint32_t kMatchingRung = 0;
inline constexpr std::uint32_t kPreprocessingRung = 1;
inline constexpr std::uint32_t kDefaultsRung = 2;

using Parameters = std::vector<std::pair<std::string, std::string>>;

struct Settings {
  std::uint64_t quick_budget = 150'000;
  std::uint64_t first_budget = 1'000'000;
  std::uint64_t budget = 10'000'000;
  std::uint64_t bit_vector_budget = 30'000'000;
  Parameters parameters;  // for all rungs, over our own
};

Settings read_settings(const Options& options);

// Makes the attempt's parameters, and no others, those of the contexts that are made next.
void configure(const Settings& settings, const smt::Attempt& attempt, std::uint64_t budget,
               const Traits& traits);

}  // namespace b17::smt_z3
