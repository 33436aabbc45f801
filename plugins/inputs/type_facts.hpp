// What making values needs to know about types, worked out once for each.
#pragma once

#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <utility>
#include <vector>

#include "b17/kit/typed_values.hpp"
#include "b17/module.hpp"
#include "b17/value.hpp"

namespace b17::inputs {

// A set, a multiset or a map stands as the sequence of its members or pairs.
inline bool is_collection(Type type) {
  return type.is_sequence() ||
         is_one_of(type.kind(), TypeKind::Multiset, TypeKind::Iset, TypeKind::Map);
}

class TypeFacts {
 public:
  explicit TypeFacts(const Module& module) : module_(module) {}

  Type element(Type collection) const { return member_type(module_, collection); }
  const std::vector<Type>& fields(Type data, std::size_t constructor);
  // As part_type, but with the types of fields remembered.
  Type part(Type type, const Value& value, std::size_t index);
  static Value construct(Type data, std::size_t constructor, Values fields);

  // Fewest constructors, the earliest on a tie; false, 0 and empty collections.
  const Value& smallest(Type type);
  std::size_t smallest_constructor(Type data);
  // Whether a value of it can hold one of a recursive data type, or be one.
  bool holds_tree(Type type);
  bool is_recursive(Type type);
  // Whether even its smallest value is too large to go through part by part, as when each of 25
  // records holds two of the one before. The parts of such a value must be shared.
  bool is_huge(Type type);
  // Whether its smallest value holds a set, a map or a multiset.
  bool needs_ghost_collection(Type type);
  // The values to choose among, where a data type has any, instead of making one from its fields.
  const Values& specimens(Type data) { return specimens_[data]; }
  void add_specimen(Type data, Value value) { specimens_[data].push_back(std::move(value)); }

 private:
  std::vector<Type> parts_of(Type type);
  std::vector<Type> types_inside(Type type);
  void count_constructors(Type root);
  double constructors_in(const std::vector<Type>& parts) const;

  const Module& module_;
  std::unordered_map<Type, std::vector<std::vector<Type>>> fields_;
  std::unordered_map<Type, double> fewest_;  // the constructors in its smallest value
  std::unordered_map<Type, Value> smallest_;
  std::unordered_map<Type, Values> specimens_;
  std::unordered_map<Type, bool> recursive_;
  std::unordered_map<Type, bool> holds_tree_;
  std::unordered_map<Type, bool> needs_ghost_collection_;
};

// The same kind of value, with other parts.
Value with_parts(const Value& value, Values parts);
Value with_part(const Value& value, std::size_t index, Value part);
inline Value integer_value(std::int64_t number) { return Value::integer(number); }
// The value of an integer type that has the number's low bits.
inline Value integer_value(Type type, const Integer& number) {
  return Value::integer(type.kind() == TypeKind::Sized ? type.format().wrap(number) : number);
}
inline bool is_in_range(Type type, const Integer& number) {
  if (type.kind() == TypeKind::Sized) return type.format().holds(number);
  return type.kind() == TypeKind::Int || number.fits_i64();
}

}  // namespace b17::inputs
