// Mutations that keep to the grammar, so that the stages behind the parser see most of them.
#pragma once

#include <string>

#include "b17/stages/front.hpp"
#include "targets.hpp"

namespace b17::fuzz {

// The tree's text with one node replaced, dropped or given a sibling. `donor` may be null.
std::string mutate_tree(const Tree& tree, const Tree* donor, SplitMix64& random);

// The same, for inputs that are whole modules.
decltype(FuzzTarget::mutate) module_mutator(const Parser& parser);

}  // namespace b17::fuzz
