#include "b17/kit/edge_values.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <string>

#include "b17/support/random.hpp"

namespace b17 {
namespace {

constexpr std::array<std::int64_t, 11> kCornerNumbers = {0,  1, -1, kMaxI64,     kMinI64,    2,
                                                         -2, 7, -7, kMaxI64 - 1, kMinI64 + 1};
constexpr int kDeepestCorner = 2;

// Another type has the same patterns of bits at its own width, so -1 is an unsigned one's greatest.
Integer corner(Type type, std::size_t number) {
  const std::int64_t word = kCornerNumbers[number % kCornerNumbers.size()];
  if (type.kind() != TypeKind::Sized) return word;
  const IntegerFormat format = type.format();
  if (word >= kMaxI64 - 1) return format.max() / (format.is_signed ? 1 : 2) - (kMaxI64 - word);
  if (word <= kMinI64 + 1) return format.wrap(format.modulus() / 2 + (word - kMinI64));
  return format.wrap(word);
}

Values sized_edges(IntegerFormat format) {
  Integer root = 1;  // the greatest whose square fits
  for (Integer step = format.max() / 2 + 1; step > 0; step = step / 2) {
    if ((root + step) * (root + step) <= format.max()) root = root + step;
  }
  Values edges{Value::integer(0)};
  if (format.is_signed) edges.push_back(Value::integer(format.min()));
  for (const Integer& size : {Integer(1), Integer(2), Integer(7), root, root + 1, format.max() / 2,
                              format.max() / 2 + 1, format.max()}) {
    edges.push_back(Value::integer(size));
    if (format.is_signed) edges.push_back(Value::integer(-size));
  }
  return edges;
}

// The corners of a type are numbered. Neighbouring parts take neighbouring numbers.
class Corners {
 public:
  explicit Corners(const Module& module) : types_(module.types()) {}

  // Nothing if it would nest a data type in itself too deeply.
  std::optional<Value> make(Type type, std::size_t number) {
    if (type.kind() == TypeKind::Bool) return Value::boolean(number % 2 == 1);
    if (type.is_integer()) return Value::integer(corner(type, number));
    if (type.kind() == TypeKind::Data) return data(type, number);
    if (type.is_sequence()) {
      const std::vector<Type> elements(number % (open_.empty() ? 4 : 2), type.element());
      return Value::sequence(all(elements, number).value_or(Values()));
    }
    const auto parts = all(type.arguments(), number);
    return parts ? std::optional(Value::tuple(*parts)) : std::nullopt;
  }

 private:
  std::optional<Values> all(const std::vector<Type>& types, std::size_t number) {
    Values values;
    for (const Type type : types) {
      const auto value = make(type, number + values.size());
      if (!value) return std::nullopt;
      values.push_back(*value);
    }
    return values;
  }

  std::optional<Value> data(Type type, std::size_t number) {
    if (std::ranges::count(open_, type) >= kDeepestCorner) return std::nullopt;
    open_.push_back(type);
    const std::vector<DataConstructor>& constructors = type.data().constructors;
    std::optional<Value> value;
    for (std::size_t tried = 0; tried < constructors.size() && !value; ++tried) {
      const std::size_t index = (number + tried) % constructors.size();
      std::vector<Type> fields(constructors[index].fields.size());
      for (std::size_t i = 0; i < fields.size(); ++i) fields[i] = types_.field_type(type, index, i);
      if (const auto values = all(fields, number)) {
        value = Value::data(std::string(constructors[index].name), *values);
      }
    }
    open_.pop_back();
    return value;
  }

  const TypeTable& types_;
  std::vector<Type> open_;
};

}  // namespace

Values overflow_edges(Type scalar) {
  if (scalar.kind() == TypeKind::Bool) return {Value::boolean(false), Value::boolean(true)};
  if (scalar.kind() == TypeKind::Sized) return sized_edges(scalar.format());
  Values edges{Value::integer(0), Value::integer(kMinI64)};
  for (const std::int64_t size : std::array<std::int64_t, 8>{
           1, 2, 7, 3037000499, 3037000500, kMaxI64 / 2, kMaxI64 / 2 + 1, kMaxI64}) {
    edges.insert(edges.end(), {Value::integer(size), Value::integer(-size)});
  }
  return edges;
}

std::vector<Values> corner_rows(const Module& module, const std::vector<Type>& types,
                                std::size_t limit, std::uint64_t seed) {
  std::size_t combinations = 1;
  for (std::size_t i = 0; i < types.size() && combinations <= limit; ++i) {
    combinations *= kCornerNumbers.size();
  }
  Corners corners(module);
  SplitMix64 random(seed);
  std::vector<Values> rows(std::min(combinations, limit));
  for (std::size_t row = 0; row < rows.size(); ++row) {
    std::size_t digits = row;
    for (const Type type : types) {
      const std::size_t number = combinations <= limit ? digits : random.next();
      rows[row].push_back(corners.make(type, number % kCornerNumbers.size()).value());
      digits /= kCornerNumbers.size();
    }
  }
  return rows;
}

}  // namespace b17
