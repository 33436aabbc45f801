// Directed graphs for the references: drawing them, and passing them to and from a task.
#pragma once

#include <compare>
#include <cstdint>
#include <vector>

#include "draws.hpp"

namespace b17::gym::references {

struct Arc {
  std::int64_t from = 0;
  std::int64_t to = 0;
  std::int64_t weight = 0;

  friend auto operator<=>(const Arc&, const Arc&) = default;
};

// Vertices count from 0. Loops are allowed, but no two arcs share both ends.
struct Graph {
  std::int64_t size = 0;
  std::vector<Arc> arcs;

  // Does nothing if an arc has those ends already.
  void add(const Arc& arc);
};

struct GraphShape {
  std::int64_t least_size = 1;
  std::int64_t large_size = 200;
  std::int64_t least_weight = 0;
  // A cycle through all vertices, so that each reaches each. Otherwise some of its arcs are lost.
  bool connected = false;
};

// A large graph has up to four arcs a vertex, and a small one may be dense. Weights are at most
// 1000.
Graph draw_graph(Draws& draws, const GraphShape& shape);

// As `(graph_of adj)`, without the weights.
Value plain_graph_value(const Graph& graph);
// As `(weighted_graph_of adj)`.
Value weighted_graph_value(const Graph& graph);
// Reads either kind. An arc without a weight gets 1.
Graph graph_of(const Value& value);

}  // namespace b17::gym::references
