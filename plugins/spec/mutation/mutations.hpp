// The small bugs that can be planted in a def's runtime code.
#pragma once

#include <string>
#include <vector>

#include "b17/module.hpp"

namespace b17::spec {

struct Mutation {
  Term node;
  std::string replacement;  // on one line
  Splice splice;            // the same change, with the source's own layout
};

// In source order.
std::vector<Mutation> mutations_of(const Module& module, const Item& spec);

}  // namespace b17::spec
