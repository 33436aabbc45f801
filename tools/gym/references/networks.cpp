// Minimum spanning trees and maximum flows.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <set>

#include "graphs.hpp"
#include "topics.hpp"

namespace b17::gym::references {
namespace {

// A tree may use an arc in either direction, so the lighter of two opposite arcs is the one that
// counts. Half of the graphs have every arc both ways, at one weight.
Values spanning_input(Draws& draws) {
  Graph graph = draw_graph(draws, {.least_weight = -1'000, .connected = true});
  if (draws.one_in(2)) {
    Graph mirrored{graph.size, {}};
    for (const Arc& arc : graph.arcs) {
      mirrored.add(arc);
      mirrored.add({arc.to, arc.from, arc.weight});
    }
    graph = mirrored;
  }
  return {weighted_graph_value(graph)};
}

// Those of the arcs that close no cycle with the ones before them, whatever their direction.
std::vector<Arc> forest_of(const std::vector<Arc>& arcs, std::int64_t size) {
  Numbers component(size);
  std::iota(component.begin(), component.end(), 0);
  std::vector<Arc> forest;
  for (const Arc& arc : arcs) {
    const std::int64_t kept = component[arc.from];
    const std::int64_t merged = component[arc.to];
    if (kept == merged) continue;
    std::ranges::replace(component, merged, kept);
    forest.push_back(arc);
  }
  return forest;
}

std::int64_t weight_of(const std::vector<Arc>& arcs) {
  std::int64_t total = 0;
  for (const Arc& arc : arcs) total += arc.weight;
  return total;
}

Objection check_spanning_tree(const Values& arguments, const Values& results) {
  Graph graph = graph_of(arguments[0]);
  const std::set<Arc> known(graph.arcs.begin(), graph.arcs.end());
  std::vector<Arc> tree;
  for (const Value& edge : results[0].parts()) {
    const Numbers triple = numbers_of(edge);
    tree.push_back({triple[0], triple[1], triple[2]});
    if (!known.contains(tree.back())) return returned_but(edge, "the graph has no such edge");
  }
  if (std::ssize(tree) != graph.size - 1) {
    return fmt::format("returned {} edges, but a spanning tree has {}", tree.size(),
                       graph.size - 1);
  }
  if (forest_of(tree, graph.size) != tree) return returned_but(results[0], "those close a cycle");
  std::ranges::sort(graph.arcs, {}, &Arc::weight);
  const std::int64_t least = weight_of(forest_of(graph.arcs, graph.size));
  if (weight_of(tree) == least) return std::nullopt;
  return fmt::format("returned a tree of weight {}, but the lightest has {}", weight_of(tree),
                     least);
}

Values flow_input(Draws& draws) {
  const Graph graph =
      draw_graph(draws, {.least_size = 2, .large_size = 40, .connected = draws.large()});
  const std::int64_t source = draws.between(0, graph.size - 1);
  const std::int64_t sink = (source + draws.between(1, graph.size - 1)) % graph.size;
  return {weighted_graph_value(graph), value_of(source), value_of(sink)};
}

// Capacity scaling, which is neither task's method: depth-first paths that carry `step` each.
class ScalingFlow {
 public:
  ScalingFlow(const Graph& graph, std::int64_t sink)
      : spare_(graph.size, Numbers(graph.size)), sink_(sink) {
    for (const Arc& arc : graph.arcs) spare_[arc.from][arc.to] = arc.weight;
  }

  std::int64_t most_from(std::int64_t source) {
    std::int64_t total = 0;
    for (std::int64_t step = 1 << 20; step > 0;) {
      seen_.assign(spare_.size(), false);
      if (send(source, step)) {
        total += step;
      } else {
        step /= 2;
      }
    }
    return total;
  }

 private:
  bool send(std::int64_t from, std::int64_t step) {
    if (from == sink_) return true;
    seen_[from] = true;
    for (std::int64_t to = 0; to < std::ssize(spare_); ++to) {
      if (seen_[to] || spare_[from][to] < step || !send(to, step)) continue;
      spare_[from][to] -= step;
      spare_[to][from] += step;
      return true;
    }
    return false;
  }

  std::vector<Numbers> spare_;
  std::vector<bool> seen_;
  std::int64_t sink_;
};

Objection check_flow(const Values& arguments, const Values& results) {
  ScalingFlow flow(graph_of(arguments[0]), number_of(arguments[2]));
  const std::int64_t right = flow.most_from(number_of(arguments[1]));
  return unless_equal(results[0], value_of(right), "the maximum flow");
}

constexpr std::array kNetworks{
    Entry{"prim", spanning_input, check_spanning_tree},
    Entry{"kruskal", spanning_input, check_spanning_tree},
    Entry{"edmond_karp", flow_input, check_flow},
    Entry{"push_relabel", flow_input, check_flow},
};

}  // namespace

std::span<const Entry> network_entries() { return kNetworks; }

}  // namespace b17::gym::references
