// A project's modules, with what only the project as a whole can hold against each.
#pragma once

#include <vector>

#include "b17/pipeline.hpp"
#include "dependencies/packages.hpp"
#include "module_graph.hpp"

namespace b17::project {

// The project's own, each after those that it uses. What is wrong with a dependency's module is
// held against its users. The lockfile plays no part.
std::vector<Member> read_members(Pipeline& pipeline, const std::vector<Package>& packages);

}  // namespace b17::project
