// Measures: an integer, or a tuple of integers that falls lexicographically.
#pragma once

#include <string>

#include "values/cell.hpp"

namespace b17::interp {

// A bool counts as 0 or 1, a sequence as its length and a data value as its rank.
Cell as_measure(const Cell& value);
// Whether one part falls and was not negative, with those before it the same. Where one measure is
// a prefix of the other, the longer is the lower.
bool falls(const Cell& before, const Cell& after);
std::string measure_text(const Cell& measure);

}  // namespace b17::interp
