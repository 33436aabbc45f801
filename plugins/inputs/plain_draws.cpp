#include "plain_draws.hpp"

#include <string>
#include <utility>

#include "b17/kit/edge_values.hpp"
#include "text.hpp"

namespace b17::inputs {
namespace {

constexpr unsigned kDeepestData = 4;
// Vectors nested a dozen deep would otherwise fill the memory.
constexpr std::size_t kMostValuesARow = 1'000'000;

}  // namespace

std::uint64_t seed_of(const Item& item) {
  return std::stoull(item.spec_hash.substr(item.spec_hash.find(':') + 1, 16), nullptr, 16);
}

Values PlainDraws::next(const std::vector<Type>& types) {
  drawn_ = 0;
  shared_.clear();
  return draw_each(types, 0);
}

Values PlainDraws::draw_each(const std::vector<Type>& types, unsigned depth) {
  Values values;
  values.reserve(types.size());
  for (const Type type : types) values.push_back(draw(type, depth));
  return values;
}

std::int64_t PlainDraws::draw_integer() {
  const std::uint64_t kind = random_.below(4);
  if (kind < 2) return static_cast<std::int64_t>(random_.below(21)) - 10;
  if (kind == 2) return kI64Edges[random_.below(kI64Edges.size())];
  return static_cast<std::int64_t>(random_.next());
}

// Its low bits make the value.
Integer PlainDraws::draw_sized(IntegerFormat format) {
  const auto below = [&](std::uint64_t bound) {
    return static_cast<std::int64_t>(random_.below(bound));
  };
  const std::int64_t kind = below(8);
  if (kind < 3) return below(21) - (format.is_signed ? 10 : 0);
  if (kind == 3 && !constants_.literals.empty()) {
    const Integer& literal = constants_.literals[random_.below(constants_.literals.size())];
    return below(2) == 0 ? literal : literal + (below(3) - 1);
  }
  if (kind > 5) return static_cast<std::int64_t>(random_.next());
  // Next to 0 and to the top bit lie the ends of both the signed and the unsigned range.
  const std::uint64_t bit = kind == 5 ? random_.below(format.bits) : format.bits - 1U;
  const std::uint64_t centre = below(3) == 0 ? 0 : std::uint64_t{1} << bit;
  return Integer(static_cast<std::int64_t>(centre)) + (below(4) - 2);
}

Value PlainDraws::draw(Type type, unsigned depth) {
  if (!facts_.is_huge(type)) return draw_afresh(type, depth);
  const bool was_inside = std::exchange(is_inside_huge_, true);
  Value value = shared_.get(type, [&] { return draw_afresh(type, depth); });
  is_inside_huge_ = was_inside;
  return value;
}

Value PlainDraws::draw_afresh(Type type, unsigned depth) {
  if (++drawn_ > kMostValuesARow) return facts_.smallest(type);
  if (type.kind() == TypeKind::Bool) return Value::boolean(random_.below(2) == 1);
  if (type.kind() == TypeKind::Sized) return integer_value(type, draw_sized(type.format()));
  if (type.is_integer()) return integer_value(draw_integer());
  if (type.kind() == TypeKind::Tuple) return Value::tuple(draw_each(type.arguments(), depth));
  if (type.kind() == TypeKind::Data) {
    if (const Values& made = facts_.specimens(type); !made.empty()) {
      return made[random_.below(made.size())];
    }
    if (depth >= kDeepestData) return facts_.smallest(type);
    const std::size_t constructor = random_.below(type.data().constructors.size());
    // All the scalars of a huge record lie deeper than data is otherwise drawn.
    const bool is_free =
        is_inside_huge_ && type.data().constructors.size() == 1 && !facts_.is_recursive(type);
    return TypeFacts::construct(
        type, constructor,
        draw_each(facts_.fields(type, constructor), is_free ? depth : depth + 1));
  }
  Values elements(random_.below(9));
  if (is_byte(facts_.element(type)) && random_.below(2) == 0) {
    return draw_text(elements.size(), constants_, random_);
  }
  const bool was_inside = std::exchange(is_inside_huge_, false);
  for (Value& element : elements) element = draw(facts_.element(type), depth);
  is_inside_huge_ = was_inside;
  return Value::sequence(std::move(elements));
}

}  // namespace b17::inputs
