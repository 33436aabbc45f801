// What more than one target demands.
#pragma once

#include <string_view>

#include "b17/diagnostics.hpp"

namespace b17::fuzz {

// B17-0 for one length in four, so that an input stays a plain program and still picks its subset.
inline Subset subset_for(std::string_view input) {
  return input.size() % 4 == 0 ? Subset::Zero : Subset::One;
}

// Throws Fault, with the promise, unless it was kept.
void demand(bool kept, std::string_view promise);

// A stage accepts or gives errors, never both, and each diagnostic can be shown and acted on.
void demand_verdict(bool accepted, const Diagnostics& diagnostics);

}  // namespace b17::fuzz
