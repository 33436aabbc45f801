// Which operations need to know the format of their integers.
#pragma once

#include <optional>

#include "b17/module.hpp"
#include "values/words.hpp"

namespace b17::interp {

struct SizedForm {
  WordOperation operate = nullptr;
  IntegerFormat format;
  Term left;
  Term right;                // no term if it has one operand
  std::int64_t implied = 0;  // what `operate` then takes for it
};

// Of a runtime expression. Nothing for arithmetic on i64, and for comparisons that signed words
// decide.
std::optional<SizedForm> sized_form(const Module& module, Term expression);

}  // namespace b17::interp
