// Tasks that return an array's elements in another order.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "topics.hpp"

namespace b17::gym::references {
namespace {

Numbers in_order(Numbers elements) {
  std::ranges::sort(elements);
  return elements;
}

Values array_input(Draws& draws) { return {value_of(draws.array())}; }

Objection check_sort(const Values& arguments, const Values& results) {
  return unless_equal(results[0], value_of(in_order(numbers_of(arguments[0]))), "the sorted array");
}

Objection check_reverse(const Values& arguments, const Values& results) {
  const Values& elements = arguments[0].parts();
  const Value right = Value::sequence({elements.rbegin(), elements.rend()});
  return unless_equal(results[0], right, "the reversed array");
}

Values sorted_input(Draws& draws) { return {value_of(in_order(draws.array()))}; }

Objection check_dedup(const Values& arguments, const Values& results) {
  Numbers right = numbers_of(arguments[0]);
  right.erase(std::unique(right.begin(), right.end()), right.end());
  return unless_equal(results[0], value_of(right), "the array without repeats");
}

Values merge_input(Draws& draws) {
  const Numbers first = in_order(draws.array());
  return {value_of(first), value_of(in_order(draws.array()))};
}

Objection check_merge(const Values& arguments, const Values& results) {
  Numbers both = numbers_of(arguments[0]);
  for (const Value& element : arguments[1].parts()) both.push_back(number_of(element));
  return unless_equal(results[0], value_of(in_order(both)), "the merged array");
}

Values partition_input(Draws& draws) {
  const Numbers elements = draws.array();
  return {value_of(elements), value_of(draws.key_for(elements))};
}

Objection check_partition(const Values& arguments, const Values& results) {
  const Numbers returned = numbers_of(results[0]);
  if (in_order(returned) != in_order(numbers_of(arguments[0]))) {
    return returned_but(results[0], "those are not the array's elements");
  }
  const std::int64_t pivot = number_of(arguments[1]);
  const auto is_below = [pivot](std::int64_t element) { return element < pivot; };
  if (!std::ranges::is_partitioned(returned, is_below)) {
    return returned_but(results[0], fmt::format("the elements below {} must come first", pivot));
  }
  const std::int64_t split = std::ranges::count_if(returned, is_below);
  return unless_equal(results[1], value_of(split), "the split");
}

constexpr std::array kArrangements{
    Entry{"dedup_sorted", sorted_input, check_dedup},
    Entry{"insertion_sort", array_input, check_sort},
    Entry{"merge_sorted", merge_input, check_merge},
    Entry{"partition", partition_input, check_partition},
    Entry{"reverse", array_input, check_reverse},
    Entry{"reverse_in_place", array_input, check_reverse},
};

}  // namespace

std::span<const Entry> arrangement_entries() { return kArrangements; }

}  // namespace b17::gym::references
