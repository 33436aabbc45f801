#include "values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace b17::gym::references {
namespace {

std::string abridged(const Value& value) {
  constexpr std::size_t kLongest = 80;
  const std::string text = print(value);
  return text.size() <= kLongest ? text : text.substr(0, kLongest) + "...";
}

}  // namespace

std::int64_t number_of(const Value& value) { return value.as_integer().to_i64(); }

Numbers numbers_of(const Value& value) {
  Numbers numbers(value.parts().size());
  std::ranges::transform(value.parts(), numbers.begin(), number_of);
  return numbers;
}

Value value_of(std::int64_t number) { return Value::integer(number); }

Value value_of(const Numbers& numbers) {
  Values elements;
  elements.reserve(numbers.size());
  for (const std::int64_t number : numbers) elements.push_back(value_of(number));
  return Value::sequence(std::move(elements));
}

Value value_of(const std::optional<std::int64_t>& number) {
  return number ? option_of(value_of(*number)) : option_of(std::nullopt);
}

Value option_of(std::optional<Value> content) {
  return content ? Value::data("some", {std::move(*content)}) : Value::data("none", {});
}

Objection unless_equal(const Value& returned, const Value& right, std::string_view meaning) {
  if (returned == right) return std::nullopt;
  if (right.shape() != Value::Shape::Sequence) {
    return returned_but(returned, fmt::format("{} is {}", meaning, abridged(right)));
  }
  if (returned.parts().size() != right.parts().size()) {
    return fmt::format("returned {} elements, but {} has {}", returned.parts().size(), meaning,
                       right.parts().size());
  }
  const auto [found, wanted] = std::ranges::mismatch(returned.parts(), right.parts());
  return fmt::format("returned {} at index {}, but {} has {} there", abridged(*found),
                     found - returned.parts().begin(), meaning, abridged(*wanted));
}

std::string returned_but(const Value& returned, std::string_view reason) {
  return fmt::format("returned {}, but {}", abridged(returned), reason);
}

}  // namespace b17::gym::references
