// The shapes that a recipe can give a vector: its length, its order, or being a graph.
#include <algorithm>
#include <array>
#include <numeric>
#include <set>
#include <utility>

#include "builder.hpp"
#include "text.hpp"

namespace b17::inputs {
namespace {

constexpr std::int64_t kLongestRow = 64;
constexpr std::size_t kMostInLongRows = 16'384;

enum class Order : std::uint8_t { Any, Rising, StrictlyRising, Falling, Distinct, Mirrored };
constexpr std::array kOrders = {
    Order::Any,     Order::Any,      Order::Any,     Order::Rising, Order::StrictlyRising,
    Order::Falling, Order::Distinct, Order::Mirrored};

enum class Edges : std::uint8_t { None, Directed, Symmetric, Acyclic };
constexpr std::array kEdgeRules = {Edges::None,     Edges::None,      Edges::Directed,
                                   Edges::Directed, Edges::Symmetric, Edges::Symmetric,
                                   Edges::Acyclic};

// What an element is ordered by: itself, or its first part.
Integer key_of(const Value& element) {
  const Value* first = &element;
  while (!first->parts().empty()) first = &first->parts().front();
  return first->as_integer();
}

void make_strict(Values& sorted, Type element) {
  for (std::size_t at = 1; at < sorted.size(); ++at) {
    if (sorted[at].shape() != Value::Shape::Integer) return;
    const Integer least = sorted[at - 1].as_integer() + 1;
    if (sorted[at].as_integer() < least && least.fits_i64() && is_in_range(element, least))
      sorted[at] = Value::integer(least);
  }
}

// A square matrix becomes symmetric, and anything else a palindrome.
void mirror(Values& elements) {
  const std::size_t size = elements.size();
  const bool square = std::ranges::all_of(elements, [&](const Value& row) {
    return row.shape() == Value::Shape::Sequence && row.parts().size() == size;
  });
  for (std::size_t at = 0; at < size; ++at) {
    if (!square) {
      elements[size - 1 - at] = elements[at];
      continue;
    }
    Values row = elements[at].parts();
    for (std::size_t column = 0; column < at; ++column) row[column] = elements[column].parts()[at];
    elements[at] = Value::sequence(std::move(row));
  }
}

void arrange(Values& elements, Type element_type, Order order) {
  if (order == Order::Any) return;
  if (order == Order::Mirrored) {
    mirror(elements);
  } else if (order == Order::Distinct) {
    std::set<Integer> keys;
    std::erase_if(elements,
                  [&](const Value& element) { return !keys.insert(key_of(element)).second; });
  } else {
    std::ranges::stable_sort(elements, {}, key_of);
    if (order == Order::StrictlyRising) make_strict(elements, element_type);
    if (order == Order::Falling) std::ranges::reverse(elements);
  }
}

// The pairs of vertices to join, each once and the lesser first.
std::set<std::pair<std::size_t, std::size_t>> spanning_tree(std::size_t vertices,
                                                            SplitMix64& random) {
  // Hanging every vertex from one of a few keeps paths short enough to be found.
  constexpr std::size_t kHubs = 3;
  std::vector<std::size_t> order(vertices);
  std::iota(order.begin(), order.end(), 0);
  std::set<std::pair<std::size_t, std::size_t>> pairs;
  for (std::size_t at = 1; at < vertices; ++at) std::swap(order[at], order[random.below(at + 1)]);
  for (std::size_t at = 1; at < vertices; ++at) {
    const std::size_t hub = random.below(std::min(at, vertices > 2 * kHubs ? 1 : kHubs));
    pairs.insert(std::minmax(order[at], order[hub]));
  }
  return pairs;
}

}  // namespace

std::optional<std::size_t> Builder::constant_length(const Context& context) {
  const std::vector<std::size_t>& lengths = constants_.lengths;
  if (lengths.empty()) return std::nullopt;
  return lengths[choose(context, Choice::Constant, lengths.size())];
}

std::size_t Builder::length(const Context& context) {
  const bool nested = context.nesting > 0 || context.node != nullptr;
  const std::int64_t full = nested ? std::min(scale_, kLongestRow) : scale_;
  const std::int64_t some =
      nested ? below(std::min<std::int64_t>(full, 3) + 1) : full - below(full / 2 + 1);
  const std::array rules = {full, full, full, some, some, some, full + 1};
  const std::size_t rule = choose(context, Choice::Length, rules.size() + 1);
  if (rule == rules.size()) {
    // A bound of 1000 on a matrix's entries must not make candidates of a million of them.
    const std::size_t wanted = constant_length(context).value_or(full);
    return nested && wanted > kLongestRow && built_ > kMostInLongRows ? full : wanted;
  }
  return static_cast<std::size_t>(context.nesting > 1 ? some : rules[rule]);
}

Value Builder::sequence(Type type, const Context& context) {
  const Type element = facts_.element(type);
  if (facts_.holds_tree(element)) return forest(element, context);
  if (std::optional<Value> adjacency = graph(type, context)) return *adjacency;
  if (is_byte(element) && choose(context, Choice::Text, 3) == 0) {
    return draw_text(length(context), constants_, random_);
  }
  Values elements(length(context));
  Context inner = context;
  inner.place = place_within(context.place, 0);
  ++inner.nesting;
  for (inner.index = 0; inner.index < elements.size(); ++inner.index) {
    elements[inner.index] = value(element, inner);
  }
  arrange(elements, element, kOrders[choose(context, Choice::Order, kOrders.size())]);
  seen_.push_back(static_cast<std::int64_t>(elements.size()));
  return Value::sequence(std::move(elements));
}

// Adjacency lists with no loop and no repeated target. An edge is its target, or holds it.
std::optional<Value> Builder::graph(Type type, const Context& context) {
  if (!type.is_sequence() || !type.element().is_sequence() || context.nesting > 0)
    return std::nullopt;
  const Edges rule = kEdgeRules[choose(context, Choice::Graph, kEdgeRules.size())];
  const Type edge_type = type.element().element();
  if (rule == Edges::None || edge_type.kind() == TypeKind::Bool || is_collection(edge_type)) {
    return std::nullopt;
  }
  const auto vertices = static_cast<std::size_t>(scale_);
  const bool connected = choose(context, Choice::Connected, 2) == 0;
  std::set<std::pair<std::size_t, std::size_t>> pairs;
  if (connected) pairs = spanning_tree(vertices, random_);
  const auto spanning = pairs;
  for (std::int64_t count = scale_ / 2 + below(2 * scale_); count > 0; --count) {
    const std::array ends = {random_.below(vertices), random_.below(vertices)};
    if (ends[0] != ends[1]) pairs.insert(std::minmax(ends[0], ends[1]));
  }

  std::vector<Values> rows(vertices);
  const Context of_edge{.place = place_within(context.place, 1), .nesting = 2};
  const std::size_t part = choose(context, Choice::Target, 4) == 0 ? 1 : 0;
  const auto join = [&](std::size_t from, std::size_t to, const Value& edge) {
    const auto target = static_cast<std::int64_t>(to);
    const bool holds =
        part < edge.parts().size() && edge.parts()[part].shape() == Value::Shape::Integer;
    rows[from].push_back(
        edge_type.is_integer() ? integer_value(edge_type, target)
        : holds ? with_part(edge, part, integer_value(facts_.part(edge_type, edge, part), target))
                : edge);
    std::swap(rows[from].back(), rows[from][random_.below(rows[from].size())]);
  };
  for (const auto& pair : pairs) {
    const Value edge = value(edge_type, of_edge);
    const bool both = rule == Edges::Symmetric ||
                      (rule == Edges::Directed && (spanning.contains(pair) || below(4) == 0));
    const bool forward = both || rule == Edges::Acyclic || below(2) == 0;
    if (forward) join(pair.first, pair.second, edge);
    if (both || !forward) {
      join(pair.second, pair.first, rule == Edges::Symmetric ? edge : value(edge_type, of_edge));
    }
  }
  Values lists;
  for (Values& row : rows) lists.push_back(Value::sequence(std::move(row)));
  return Value::sequence(std::move(lists));
}

}  // namespace b17::inputs
