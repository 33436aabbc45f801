// Guesses at the bounds that a loop's invariants leave out.
#pragma once

#include <string>
#include <vector>

#include "b17/module.hpp"

namespace b17::agent {

// Expressions about the integers and vectors that a def's loop writes, likeliest first. Each is
// always defined, and none is among the loop's invariants already.
std::vector<std::string> guess_bounds(const Module& module, Term loop);

}  // namespace b17::agent
