// Mutations of a saved proof, most of which get past the checks of scope and sort.
#pragma once

#include "b17/query.hpp"
#include "b17/support/json.hpp"
#include "b17/support/random.hpp"

namespace b17::fuzz {

// Adds a few well-sorted instances and witnesses of the goal's quantifiers.
void add_lemmas(const smt::Query& goal, json::object& proof, SplitMix64& random);

// Drops, wraps or replaces one part of any JSON.
void damage(json::value& value, SplitMix64& random);

}  // namespace b17::fuzz
