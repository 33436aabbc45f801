// A built term's canonical text, where it is known which subset will read it.
#pragma once

#include <string>

#include "b17/kit/term_builder.hpp"

namespace b17::build {

// As `print`, with bars around each name that the subset reserves.
std::string print_in(Subset subset, const Node& node);

}  // namespace b17::build
