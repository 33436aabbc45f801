// The stage's options, and the cvc5 options that an attempt runs under.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "b17/options.hpp"
#include "b17/stages/proving.hpp"

namespace b17::smt_cvc5 {

using Parameters = std::vector<std::pair<std::string, std::string>>;

struct Configuration {
  Rung rung;
  Parameters parameters;
  Parameters ground_parameters;  // in their place, for a query with no quantifier
};

// Cheapest first.
using Settings = std::vector<Configuration>;

Settings read_settings(const Options& options);

}  // namespace b17::smt_cvc5
