// Tasks that read an array and answer a question about it.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "b17/support/arithmetic.hpp"
#include "topics.hpp"

namespace b17::gym::references {
namespace {

Values positive_input(Draws& draws) {
  Numbers elements = draws.numbers(draws.length(), 1, draws.one_in(4) ? kMaxI64 : 5);
  if (!elements.empty() && draws.one_in(2)) {
    const std::size_t at = draws.below(elements.size());
    elements[at] = draws.pick(Numbers{0, 0, -1, kMinI64});
  }
  return {value_of(elements)};
}

Objection check_positive(const Values& arguments, const Values& results) {
  const bool right = std::ranges::all_of(numbers_of(arguments[0]), [](auto x) { return x > 0; });
  return unless_equal(results[0], Value::boolean(right), "that all are positive");
}

Values keyed_input(Draws& draws) {
  const Numbers elements = draws.array();
  return {value_of(elements), value_of(draws.key_for(elements))};
}

Values sorted_keyed_input(Draws& draws) {
  Numbers elements = draws.array();
  std::ranges::sort(elements);
  return {value_of(elements), value_of(draws.key_for(elements))};
}

// Any index of the number will do.
Objection unless_index_of(const Value& returned, const Numbers& elements, std::int64_t number) {
  const std::int64_t index = number_of(returned);
  const std::int64_t first = std::ranges::find(elements, number) - elements.begin();
  if (first == std::ssize(elements)) {
    return unless_equal(returned, value_of(-1), "the answer for an absent key");
  }
  if (0 <= index && index < std::ssize(elements) && elements[index] == number) return std::nullopt;
  return returned_but(returned, fmt::format("{} is at index {}, and not there", number, first));
}

Objection check_find(const Values& arguments, const Values& results) {
  return unless_index_of(results[0], numbers_of(arguments[0]), number_of(arguments[1]));
}

Objection check_count(const Values& arguments, const Values& results) {
  const std::int64_t right = std::ranges::count(arguments[0].parts(), arguments[1]);
  return unless_equal(results[0], value_of(right), "the count");
}

Values nearly_sorted_input(Draws& draws) {
  Numbers elements = draws.array();
  std::ranges::sort(elements);
  if (elements.size() > 1 && draws.one_in(2)) {
    const std::size_t at = draws.below(elements.size() - 1);
    std::swap(elements[at], elements[at + 1]);
  }
  return {value_of(elements)};
}

Objection check_is_sorted(const Values& arguments, const Values& results) {
  const bool right = std::ranges::is_sorted(numbers_of(arguments[0]));
  return unless_equal(results[0], Value::boolean(right), "that it is sorted");
}

Values non_empty_input(Draws& draws) { return {value_of(draws.array(1))}; }

Objection check_max(const Values& arguments, const Values& results) {
  const std::int64_t right = std::ranges::max(numbers_of(arguments[0]));
  return unless_equal(results[0], value_of(right), "the maximum");
}

Objection check_min_index(const Values& arguments, const Values& results) {
  const Numbers elements = numbers_of(arguments[0]);
  return unless_index_of(results[0], elements, std::ranges::min(elements));
}

Values summable_input(Draws& draws) {
  const std::size_t count = draws.length();
  const std::int64_t most = draws.one_in(4) ? kMaxI64 / static_cast<std::int64_t>(count + 1) : 100;
  return {value_of(draws.numbers(count, -most, most))};
}

Objection check_sum(const Values& arguments, const Values& results) {
  const Numbers elements = numbers_of(arguments[0]);
  const std::int64_t right = std::reduce(elements.begin(), elements.end());
  return unless_equal(results[0], value_of(right), "the sum");
}

Objection check_prefix_sums(const Values& arguments, const Values& results) {
  const Numbers elements = numbers_of(arguments[0]);
  Numbers right(elements.size() + 1);
  std::partial_sum(elements.begin(), elements.end(), right.begin() + 1);
  return unless_equal(results[0], value_of(right), "the list of running totals");
}

// A large text is one letter but for two places, which makes growing each centre quadratic.
Values text_input(Draws& draws) {
  if (!draws.large()) {
    const std::size_t count = draws.below(15);
    return {value_of(draws.numbers(count, 0, draws.between(1, 3)))};
  }
  Numbers text(8'000, draws.between(-9, 9));
  ++text[draws.below(1'000)];
  ++text[text.size() - 1 - draws.below(1'000)];
  return {value_of(text)};
}

std::int64_t longest_palindrome(const Numbers& text) {
  std::int64_t longest = 0;
  for (std::int64_t centre = 0; centre < 2 * std::ssize(text); ++centre) {
    std::int64_t left = centre / 2;
    std::int64_t right = (centre + 1) / 2;
    for (; left >= 0 && right < std::ssize(text) && text[left] == text[right]; --left) ++right;
    longest = std::max(longest, right - left - 1);
  }
  return longest;
}

Objection check_palindrome(const Values& arguments, const Values& results) {
  const Numbers text = numbers_of(arguments[0]);
  const std::int64_t start = number_of(results[0].parts()[0]);
  const std::int64_t length = number_of(results[0].parts()[1]);
  if (start < 0 || length < 0 || length > std::ssize(text) - start) {
    return returned_but(results[0], "that is no range of the text");
  }
  const auto range = std::span(text).subspan(start, length);
  if (!std::equal(range.begin(), range.end(), range.rbegin())) {
    return returned_but(results[0], "that range is no palindrome");
  }
  const std::int64_t longest = longest_palindrome(text);
  if (length == longest) return std::nullopt;
  return returned_but(results[0], fmt::format("the longest palindrome has length {}", longest));
}

constexpr std::array kScans{
    Entry{"all_positive", positive_input, check_positive},
    Entry{"binary_search", sorted_keyed_input, check_find},
    Entry{"count", keyed_input, check_count},
    Entry{"find", keyed_input, check_find},
    Entry{"is_sorted", nearly_sorted_input, check_is_sorted},
    Entry{"max_element", non_empty_input, check_max},
    Entry{"min_index", non_empty_input, check_min_index},
    Entry{"prefix_sums", summable_input, check_prefix_sums},
    Entry{"sum", summable_input, check_sum},
    Entry{"longest_palindrome_substring", text_input, check_palindrome},
};

}  // namespace

std::span<const Entry> scan_entries() { return kScans; }

}  // namespace b17::gym::references
