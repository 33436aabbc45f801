// What the types of a module say about the interpreter's values.
#pragma once

#include <cstddef>
#include <optional>
#include <unordered_map>
#include <vector>

#include "values/cell.hpp"

namespace b17::interp {

class ValueTypes {
 public:
  explicit ValueTypes(const TypeTable& types) : types_(types) {}

  const TypeTable& table() const { return types_; }
  // The types of a constructor's fields in this instance.
  const std::vector<Type>& field_types(Type instance, const DataConstructor& constructor);
  // Whether each integer is in range, in a value that has the type's shape and no lazy set.
  bool is_value_of(const Cell& value, Type type);
  // All the values of a type, as a set; or unknown, if they are many or depend on an instance.
  const Cell& all_values(Type type);

 private:
  using Rows = std::vector<std::vector<Cell>>;
  Type part_type(Type type, const Cell& value, std::size_t index);
  std::optional<Rows> all_rows(const std::vector<Type>& types);
  std::optional<std::vector<Cell>> list_values(Type type);

  const TypeTable& types_;
  std::unordered_map<Type, std::vector<std::vector<Type>>> field_types_;
  std::unordered_map<Type, Cell> all_values_;
  std::size_t depth_ = 0;
};

}  // namespace b17::interp
