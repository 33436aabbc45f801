// Between the kernel's values and the interpreter's. A set or a multiset crosses as the sequence
// of its members, and a map as a sequence of pairs.
#pragma once

#include <optional>

#include "b17/value.hpp"
#include "values/value_types.hpp"

namespace b17::interp {

class Importer {
 public:
  explicit Importer(ValueTypes& types) : types_(types) {}
  // Nothing if the value isn't of the type.
  std::optional<Cell> import_value(const Value& value, Type type);

 private:
  struct Pending;
  std::optional<Pending> open(const Value& value, Type type);

  ValueTypes& types_;
};

// Of anything but an unknown or a lazy set.
Value export_value(const Cell& cell);

}  // namespace b17::interp
