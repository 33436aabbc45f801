// The values that a machine integer type has.
#pragma once

#include <optional>

#include "b17/support/arithmetic.hpp"
#include "b17/support/integer.hpp"
#include "b17/types.hpp"

namespace b17::goals {

struct IntegerRange {
  Integer min;
  Integer max;
};

// Nothing for `int`, and for what is no integer.
inline std::optional<IntegerRange> range_of(Type type) {
  switch (type.kind()) {
    using enum TypeKind;
    case I64:
      return IntegerRange{kMinI64, kMaxI64};
    case Sized:
      return IntegerRange{type.format().min(), type.format().max()};
    case Bool:
    case Int:
    case Vec:
    case Slice:
    case Seq:
    case Multiset:
    case Iset:
    case Map:
    case Tuple:
    case Data:
    case Parameter:
    case Open:
    case Invalid:
      break;
  }
  return std::nullopt;
}

}  // namespace b17::goals
