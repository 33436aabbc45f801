#include "b17/support/graph.hpp"

#include <algorithm>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/strong_components.hpp>
#include <utility>

namespace b17 {

std::vector<std::vector<std::size_t>> strong_components(
    const std::vector<std::vector<std::size_t>>& successors) {
  const std::size_t size = successors.size();
  if (size == 0) return {};
  std::vector<std::pair<std::size_t, std::size_t>> edges;
  for (std::size_t from = 0; from < size; ++from) {
    for (const std::size_t to : successors[from]) edges.emplace_back(from, to);
  }
  const boost::compressed_sparse_row_graph<> graph(boost::edges_are_sorted, edges.begin(),
                                                   edges.end(), size);

  // Tarjan's algorithm numbers the components as it completes them.
  std::vector<std::size_t> component_of(size);
  std::vector<std::size_t> found_at(size);
  const auto by_node = [&](std::vector<std::size_t>& values) {
    return boost::make_iterator_property_map(values.begin(), get(boost::vertex_index, graph));
  };
  std::vector<std::vector<std::size_t>> components(boost::strong_components(
      graph, by_node(component_of), boost::discover_time_map(by_node(found_at))));
  for (std::size_t node = 0; node < size; ++node) components[component_of[node]].push_back(node);
  for (std::vector<std::size_t>& nodes : components) {
    std::ranges::sort(nodes, {}, [&](std::size_t node) { return found_at[node]; });
  }
  return components;
}

}  // namespace b17
