// A value as a fault's detail shows it. No type is at hand there, so bytes are numbers.
#pragma once

#include <string>

#include "values/cell.hpp"

namespace b17::interp {

// Cut short where it is very long.
std::string describe_cell(const Cell& cell, Spelling spelling);

}  // namespace b17::interp
