#include "graphs.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace b17::gym::references {
namespace {

Value adjacency(const Graph& graph, Value (*entry_of)(const Arc&)) {
  std::vector<Values> rows(graph.size);
  for (const Arc& arc : graph.arcs) rows[arc.from].push_back(entry_of(arc));
  Values lists;
  for (Values& row : rows) lists.push_back(Value::sequence(std::move(row)));
  return Value::sequence(std::move(lists));
}

}  // namespace

void Graph::add(const Arc& arc) {
  const auto same_ends = [&](const Arc& old) { return old.from == arc.from && old.to == arc.to; };
  if (std::ranges::none_of(arcs, same_ends)) arcs.push_back(arc);
}

Graph draw_graph(Draws& draws, const GraphShape& shape) {
  Graph graph{draws.large() ? shape.large_size : draws.between(shape.least_size, 7), {}};
  Numbers ring(graph.size);
  std::iota(ring.begin(), ring.end(), 0);
  draws.shuffle(ring);
  // Light weights make ties.
  const std::int64_t heaviest = draws.one_in(3) ? 4 : 1'000;
  const auto join = [&](std::int64_t place, std::int64_t stride) {
    const std::int64_t weight = draws.between(std::max(shape.least_weight, -heaviest), heaviest);
    graph.add({ring[place], ring[(place + stride) % graph.size], weight});
  };
  for (std::int64_t place = 0; place < graph.size; ++place) {
    if (shape.connected || !draws.one_in(4)) join(place, 1);
  }
  // Short strides make long shortest paths, and still exponentially many paths.
  const std::int64_t longest_stride = draws.large() && draws.one_in(2) ? 6 : graph.size;
  for (std::int64_t n = draws.between(draws.large() ? 2 * graph.size : 0, 3 * graph.size); n > 0;
       --n) {
    const std::int64_t place = draws.between(0, graph.size - 1);
    join(place, draws.between(1, longest_stride));
  }
  draws.shuffle(graph.arcs);
  return graph;
}

Value plain_graph_value(const Graph& graph) {
  const auto entry = [](const Arc& arc) { return value_of(arc.to); };
  return Value::data("graph_of", {adjacency(graph, entry)});
}

Value weighted_graph_value(const Graph& graph) {
  const auto entry = [](const Arc& arc) {
    return Value::tuple({value_of(arc.to), value_of(arc.weight)});
  };
  return Value::data("weighted_graph_of", {adjacency(graph, entry)});
}

Graph graph_of(const Value& value) {
  const Values& rows = value.parts()[0].parts();
  Graph graph{std::ssize(rows), {}};
  for (std::int64_t from = 0; from < graph.size; ++from) {
    for (const Value& entry : rows[from].parts()) {
      const Numbers pair = entry.parts().empty() ? Numbers{number_of(entry), 1} : numbers_of(entry);
      graph.arcs.push_back({from, pair[0], pair[1]});
    }
  }
  return graph;
}

}  // namespace b17::gym::references
