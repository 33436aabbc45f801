#include "twists.hpp"

#include <algorithm>
#include <utility>

#include "neighbours.hpp"

namespace b17::inputs {
namespace {

Value reshaped_integer(Type type, const Value& value, Shape shape, std::size_t scale) {
  constexpr std::size_t kMostBits = 62;
  Integer number = value.as_integer();
  if (shape.twist == Twist::Uniform) number = 0;
  if (shape.twist == Twist::OddLast) number = static_cast<std::int64_t>(scale * scale);
  if (shape.twist == Twist::OddFirst) number = -1;
  if (shape.twist == Twist::Reversed) number = (std::int64_t{1} << std::min(scale, kMostBits)) - 1;
  if (shape.is_halved) number = number / 2;
  return is_in_range(type, number) ? Value::integer(number) : value;
}

Value reshaped_sequence(TypeFacts& facts, Type type, Values elements, Shape shape) {
  if (shape.is_halved) elements.resize((elements.size() + 1) / 2);
  if (shape.twist == Twist::Reversed) std::ranges::reverse(elements);
  if (shape.twist == Twist::None || shape.twist == Twist::Reversed || elements.empty()) {
    return Value::sequence(std::move(elements));
  }
  // Scalars become the same in every argument, so that one sequence is found in another.
  const Type element = type.element();
  const Value common = element.is_scalar() ? facts.smallest(element) : elements.front();
  std::ranges::fill(elements, common);
  if (shape.twist != Twist::Uniform && element.is_scalar()) {
    (shape.twist == Twist::OddLast ? elements.back() : elements.front()) =
        neighbours(facts, element, common, false).front();
  }
  return Value::sequence(std::move(elements));
}

}  // namespace

Value reshaped(TypeFacts& facts, Type type, const Value& value, Shape shape, std::size_t scale) {
  if (type.is_integer()) return reshaped_integer(type, value, shape, scale);
  return type.is_sequence() ? reshaped_sequence(facts, type, value.parts(), shape) : value;
}

}  // namespace b17::inputs
