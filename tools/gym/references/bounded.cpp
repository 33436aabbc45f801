// The tasks with a cost bound. Each is judged the slow way that its bound rules out.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

#include "graphs.hpp"
#include "topics.hpp"

namespace b17::gym::references {
namespace {

constexpr std::int64_t kMaxU32 = 0xffff'ffff;
constexpr std::int64_t kMaxI32 = 0x7fff'ffff;

Values search_input(Draws& draws) {
  Numbers elements = draws.array();
  std::ranges::sort(elements);
  return {value_of(elements), value_of(draws.key_for(elements))};
}

Objection check_search(const Values& arguments, const Values& results) {
  const auto is_less = [&](std::int64_t element) { return element < number_of(arguments[1]); };
  const std::int64_t lesser = std::ranges::count_if(numbers_of(arguments[0]), is_less);
  return unless_equal(results[0], value_of(lesser), "the count of lesser elements");
}

Values modular_power_input(Draws& draws) {
  const std::int64_t most = draws.one_in(2) ? 12 : kMaxU32;
  const std::int64_t base = draws.between(0, most);
  const std::int64_t exponent = draws.between(0, draws.large() ? 1'000'000 : 12);
  return {value_of(base), value_of(exponent), value_of(draws.between(1, most))};
}

Objection check_modular_power(const Values& arguments, const Values& results) {
  const auto base = static_cast<std::uint64_t>(number_of(arguments[0]));
  const auto modulus = static_cast<std::uint64_t>(number_of(arguments[2]));
  std::uint64_t power = 1 % modulus;
  for (std::int64_t n = number_of(arguments[1]); n > 0; --n) power = power * base % modulus;
  return unless_equal(results[0], value_of(static_cast<std::int64_t>(power)), "the power");
}

Values any_array(Draws& draws) { return {value_of(draws.array())}; }

Objection check_sorted_copy(const Values& arguments, const Values& results) {
  Numbers elements = numbers_of(arguments[0]);
  std::ranges::sort(elements);
  return unless_equal(results[0], value_of(elements), "the sorted list");
}

Objection check_increasing(const Values& arguments, const Values& results) {
  const Numbers elements = numbers_of(arguments[0]);
  Numbers ending_at(elements.size(), 1);
  std::int64_t longest = 0;
  for (std::size_t last = 0; last < elements.size(); ++last) {
    for (std::size_t before = 0; before < last; ++before) {
      if (elements[before] >= elements[last]) continue;
      ending_at[last] = std::max(ending_at[last], ending_at[before] + 1);
    }
    longest = std::max(longest, ending_at[last]);
  }
  return unless_equal(results[0], value_of(longest), "the greatest length");
}

Values subarray_input(Draws& draws) {
  const std::int64_t most = draws.one_in(3) ? kMaxI32 : 9;
  return {value_of(draws.numbers(draws.length(), -most - 1, most))};
}

Objection check_subarray(const Values& arguments, const Values& results) {
  const Numbers elements = numbers_of(arguments[0]);
  std::int64_t greatest = 0;
  for (std::size_t from = 0; from < elements.size(); ++from) {
    std::int64_t sum = 0;
    for (std::size_t to = from; to < elements.size(); ++to) {
      sum += elements[to];
      greatest = std::max(greatest, sum);
    }
  }
  return unless_equal(results[0], value_of(greatest), "the greatest sum");
}

Values sieve_input(Draws& draws) {
  return {value_of(draws.between(0, draws.large() ? 5'000 : 50))};
}

Objection check_sieve(const Values& arguments, const Values& results) {
  Values marks;
  for (std::int64_t n = 0; n < number_of(arguments[0]); ++n) {
    bool is_prime = n >= 2;
    for (std::int64_t divisor = 2; divisor < n && is_prime; ++divisor) is_prime = n % divisor != 0;
    marks.push_back(Value::boolean(is_prime));
  }
  return unless_equal(results[0], Value::sequence(marks), "the table of primes");
}

// Two or three letters, so that matches overlap.
Numbers draw_word(Draws& draws, std::size_t length) {
  return draws.numbers(length, 'a', draws.one_in(3) ? 'c' : 'b');
}

Numbers starts_of(const Numbers& pattern, const Numbers& text) {
  Numbers starts;
  for (std::int64_t at = 0; at + std::ssize(pattern) <= std::ssize(text); ++at) {
    if (std::equal(pattern.begin(), pattern.end(), text.begin() + at)) starts.push_back(at);
  }
  return starts;
}

Values string_search_input(Draws& draws) {
  const Numbers text = draw_word(draws, draws.length());
  return {value_of(text), value_of(draw_word(draws, draws.below(draws.large() ? 7 : 4)))};
}

Objection check_string_search(const Values& arguments, const Values& results) {
  const Numbers starts = starts_of(numbers_of(arguments[1]), numbers_of(arguments[0]));
  return unless_equal(results[0], value_of(starts), "the list of occurrences");
}

Values dictionary_input(Draws& draws) {
  const Numbers text = draw_word(draws, draws.length());
  Values patterns(draws.below(draws.large() ? 12 : 4));
  for (Value& pattern : patterns)
    pattern = value_of(draw_word(draws, draws.below(draws.large() ? 7 : 4)));
  return {value_of(text), Value::sequence(patterns)};
}

Objection check_dictionary(const Values& arguments, const Values& results) {
  std::vector<Numbers> wanted;
  std::int64_t number = 0;
  for (const Value& pattern : arguments[1].parts()) {
    for (const std::int64_t at : starts_of(numbers_of(pattern), numbers_of(arguments[0]))) {
      wanted.push_back({number, at});
    }
    ++number;
  }
  std::vector<Numbers> found;
  for (const Value& match : results[0].parts()) found.push_back(numbers_of(match));
  std::ranges::sort(found);
  if (found == wanted) return std::nullopt;
  return returned_but(results[0], "those are not all the matches, each once");
}

// These tasks take a graph's rows with nothing around them.
Graph graph_of_rows(const Value& rows) { return graph_of(Value::tuple({rows})); }

Values ordering_input(Draws& draws) {
  Graph graph = draw_graph(draws, {});
  Numbers rank(graph.size);
  std::iota(rank.begin(), rank.end(), 0);
  draws.shuffle(rank);
  const auto leads_back = [&](const Arc& arc) { return rank[arc.from] >= rank[arc.to]; };
  if (!draws.one_in(3)) std::erase_if(graph.arcs, leads_back);
  return {plain_graph_value(graph).parts()[0]};
}

// An order and a cycle are each their own evidence.
Objection check_ordering(const Values& arguments, const Values& results) {
  const Graph graph = graph_of_rows(arguments[0]);
  const Numbers vertices = numbers_of(results[0].parts()[0]);
  if (results[0].constructor() == "err") {
    bool is_cycle = !vertices.empty();
    for (std::size_t at = 0; at < vertices.size(); ++at) {
      const Arc arc{vertices[at], vertices[(at + 1) % vertices.size()], 1};
      is_cycle = is_cycle && std::ranges::count(graph.arcs, arc) > 0;
    }
    return is_cycle ? Objection() : returned_but(results[0], "that is no cycle");
  }
  Numbers all(graph.size);
  std::iota(all.begin(), all.end(), 0);
  if (!std::ranges::is_permutation(vertices, all)) {
    return returned_but(results[0], "that does not hold each vertex once");
  }
  const auto leads_on = [&](const Arc& arc) {
    return std::ranges::find(vertices, arc.from) < std::ranges::find(vertices, arc.to);
  };
  if (std::ranges::all_of(graph.arcs, leads_on)) return std::nullopt;
  return returned_but(results[0], "an edge leads backward");
}

Values distances_input(Draws& draws) {
  const Graph graph = draw_graph(draws, {});
  std::vector<Values> rows(graph.size);
  for (const Arc& arc : graph.arcs) {
    rows[arc.from].push_back(Value::data("Edge", {value_of(arc.to), value_of(arc.weight)}));
  }
  Values lists(rows.size());
  std::ranges::transform(rows, lists.begin(), Value::sequence);
  return {Value::sequence(lists), value_of(draws.between(0, graph.size - 1))};
}

Objection check_distances(const Values& arguments, const Values& results) {
  return find_reference("dijkstra")->check({Value::tuple({arguments[0]}), arguments[1]}, results);
}

constexpr std::array kBounded{
    Entry{"cost/binary_search", search_input, check_search},
    Entry{"cost/fast_power", modular_power_input, check_modular_power},
    Entry{"cost/merge_sort", any_array, check_sorted_copy},
    Entry{"cost/maximum_subarray", subarray_input, check_subarray},
    Entry{"cost/sieve", sieve_input, check_sieve},
    Entry{"cost/string_search", string_search_input, check_string_search},
    Entry{"cost/longest_increasing_subsequence", any_array, check_increasing},
    Entry{"cost/topological_sort", ordering_input, check_ordering},
    Entry{"cost/dijkstra", distances_input, check_distances},
    Entry{"cost/aho_corasick", dictionary_input, check_dictionary},
};

}  // namespace

std::span<const Entry> bounded_entries() { return kBounded; }

}  // namespace b17::gym::references
