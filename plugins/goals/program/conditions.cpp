#include "program/conditions.hpp"

#include <fmt/format.h>

#include "theory/ranges.hpp"

namespace b17::goals {

Condition fits(Type type, const std::string& text, Formula value) {
  const IntegerRange range = range_of(type).value();
  return {{{fmt::format("(<= {} {})", range.min.str(), text), value.number(range.min) <= value},
           {fmt::format("(<= {} {})", text, range.max.str()), value <= value.number(range.max)}},
          fmt::format("(in_{} {})", print(type), text)};
}

}  // namespace b17::goals
