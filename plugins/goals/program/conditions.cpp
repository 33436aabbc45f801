#include "program/conditions.hpp"

#include "theory/ranges.hpp"

namespace b17::goals {

Conjunct at_most(const Quantity& low, const Quantity& high) {
  return {build::binary(Kind::LessEqual, low.text, high.text), low.value <= high.value};
}

Conjunct is_not_negative(const Quantity& number) {
  return at_most({build::integer(0), number.value.number(0)}, number);
}

Condition fits(Type type, const build::Node& text, Formula value) {
  const IntegerRange range = range_of(type).value();
  return {{at_most({build::integer(range.min), value.number(range.min)}, {text, value}),
           at_most({text, value}, {build::integer(range.max), value.number(range.max)})},
          type.kind() == TypeKind::I64 ? build::apply("in_i64", {text}) : build::Node()};
}

Condition is_index(const Quantity& index, const Quantity& length) {
  return {{is_not_negative(index),
           {build::binary(Kind::Less, index.text, length.text), index.value < length.value}}};
}

Condition is_length(Type sequence, const Quantity& count, bool is_i64) {
  Condition condition{
      {{build::binary(Kind::GreaterEqual, count.text, build::integer(0)), 0 <= count.value}}};
  if (sequence.kind() != TypeKind::Seq && !is_i64) {
    condition.conjuncts.push_back(
        at_most(count, {build::integer(kMaxI64), count.value.number(kMaxI64)}));
  }
  return condition;
}

bool is_within_i64(Type type) {
  return type.is_sized_integer() && IntegerFormat().holds(type.format());
}

}  // namespace b17::goals
