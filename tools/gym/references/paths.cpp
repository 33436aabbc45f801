// Shortest paths. One method judges all three tasks, and is none of theirs: Floyd and Warshall's.
#include <algorithm>
#include <array>

#include "b17/support/arithmetic.hpp"
#include "graphs.hpp"
#include "topics.hpp"

namespace b17::gym::references {
namespace {

constexpr std::int64_t kNoPath = kMaxI64;

// The distance from each vertex to each; nothing if some cycle is negative.
std::optional<std::vector<Numbers>> all_distances(const Graph& graph) {
  std::vector<Numbers> table(graph.size, Numbers(graph.size, kNoPath));
  for (std::int64_t v = 0; v < graph.size; ++v) table[v][v] = 0;
  for (const Arc& arc : graph.arcs) {
    table[arc.from][arc.to] = std::min(table[arc.from][arc.to], arc.weight);
  }
  for (std::int64_t via = 0; via < graph.size; ++via) {
    // Stopping at the first negative cycle also keeps the sums from overflowing.
    if (table[via][via] < 0) return std::nullopt;
    for (Numbers& row : table) {
      if (row[via] == kNoPath) continue;
      for (std::int64_t to = 0; to < graph.size; ++to) {
        if (table[via][to] != kNoPath) row[to] = std::min(row[to], row[via] + table[via][to]);
      }
    }
  }
  return table;
}

// Without the arcs that no path from `start` can take.
Graph part_reached(Graph graph, std::int64_t start) {
  std::vector<bool> reached(graph.size);
  reached[start] = true;
  for (std::int64_t round = 0; round < graph.size; ++round) {
    for (const Arc& arc : graph.arcs) reached[arc.to] = reached[arc.to] || reached[arc.from];
  }
  std::erase_if(graph.arcs, [&](const Arc& arc) { return !reached[arc.from]; });
  return graph;
}

// As a vector of options; nothing if `start` reaches a negative cycle.
std::optional<Value> distances_from(const Graph& graph, std::int64_t start) {
  const auto table = all_distances(part_reached(graph, start));
  if (!table) return std::nullopt;
  Values distances;
  for (const std::int64_t distance : (*table)[start]) {
    distances.push_back(value_of(distance == kNoPath ? std::nullopt : std::optional(distance)));
  }
  return Value::sequence(distances);
}

Values bfs_input(Draws& draws) {
  const Graph graph = draw_graph(draws, {});
  const Numbers ends = draws.numbers(2, 0, graph.size - 1);
  return {plain_graph_value(graph), value_of(ends[0]), value_of(ends[1])};
}

Objection check_bfs(const Values& arguments, const Values& results) {
  const Value distances = *distances_from(graph_of(arguments[0]), number_of(arguments[1]));
  return unless_equal(results[0], distances.parts()[number_of(arguments[2])], "the distance");
}

Values dijkstra_input(Draws& draws) {
  const Graph graph = draw_graph(draws, {});
  return {weighted_graph_value(graph), value_of(draws.between(0, graph.size - 1))};
}

Objection check_dijkstra(const Values& arguments, const Values& results) {
  const Value right = *distances_from(graph_of(arguments[0]), number_of(arguments[1]));
  return unless_equal(results[0], right, "the list of distances");
}

Values bellman_ford_input(Draws& draws) {
  Graph graph = draw_graph(draws, {});
  // Heights make arcs negative and leave the weight of every cycle as it was.
  const Numbers heights = draws.numbers(graph.size, 0, 500);
  for (Arc& arc : graph.arcs) arc.weight = arc.weight / 2 + heights[arc.from] - heights[arc.to];
  if (draws.one_in(3)) {
    for (Arc& arc : graph.arcs) {
      if (draws.one_in(3)) arc.weight = draws.between(-1'000, -1);
    }
  }
  return {weighted_graph_value(graph), value_of(draws.between(0, graph.size - 1))};
}

// A negative cycle that the start doesn't reach allows both answers.
Objection check_bellman_ford(const Values& arguments, const Values& results) {
  const Graph graph = graph_of(arguments[0]);
  if (results[0].parts().empty()) {
    if (!all_distances(graph)) return std::nullopt;
    return returned_but(results[0], "no cycle is negative");
  }
  const std::optional<Value> right = distances_from(graph, number_of(arguments[1]));
  if (!right) return "returned distances, but the start reaches a negative cycle";
  return unless_equal(results[0].parts()[0], *right, "the list of distances");
}

constexpr std::array kPaths{
    Entry{"bfs", bfs_input, check_bfs},
    Entry{"dijkstra", dijkstra_input, check_dijkstra},
    Entry{"bellman_ford", bellman_ford_input, check_bellman_ford},
};

}  // namespace

std::span<const Entry> path_entries() { return kPaths; }

}  // namespace b17::gym::references
