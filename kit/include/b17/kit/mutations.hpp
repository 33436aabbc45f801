// The small bugs that can be planted in a def's runtime code.
#pragma once

#include <vector>

#include "b17/kit/term_builder.hpp"
#include "b17/pipeline.hpp"
#include "b17/stages/front.hpp"

namespace b17 {

struct Mutation {
  Term node;
  build::Node replacement;
};

// For a spec with a def, in source order: an operator exchanged for its neighbour, a literal off by
// one, the arms of an `if` swapped, and a write or a `print` left out.
std::vector<Mutation> mutations_of(const Module& module, const Item& spec);

// Checks the module as if its author had made the change, so positions are those of such a file.
Checked check_mutant(Pipeline& pipeline, const Module& module, const Mutation& mutation);

}  // namespace b17
