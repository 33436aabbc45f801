// Cycles in a directed graph.
#pragma once

#include <cstddef>
#include <vector>

namespace b17 {

// The strongly connected components of the graph in which node i has an edge to each of
// `successors[i]`. A component comes after all that it reaches. Its nodes are in the order in which
// a depth-first search finds them, taking roots and edges in the order given. It does not recurse.
std::vector<std::vector<std::size_t>> strong_components(
    const std::vector<std::vector<std::size_t>>& successors);

}  // namespace b17
