// Between the kernel's values and the interpreter's. A set or a multiset crosses as the sequence
// of its members, and a map as a sequence of pairs.
#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "b17/module.hpp"
#include "b17/value.hpp"
#include "values/cell.hpp"

namespace b17::interp {

class Importer {
 public:
  explicit Importer(const Module& module) : module_(module) {}
  // Nothing if the value isn't of the type.
  std::optional<Cell> import_value(const Value& value, Type type);
  // The types of a constructor's fields in this instance.
  const std::vector<Type>& field_types(Type instance, const DataConstructor& constructor);

 private:
  struct Pending;
  std::optional<Pending> open(const Value& value, Type type);

  const Module& module_;
  std::unordered_map<Type, std::vector<std::vector<Type>>> field_types_;
};

// Of anything but an unknown or a lazy set.
Value export_value(const Cell& cell);
// As a term, cut short where it is very long.
std::string show(const Cell& cell);

}  // namespace b17::interp
