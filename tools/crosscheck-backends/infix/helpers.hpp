// What every generated B17-2 module starts with.
#pragma once

#include <string_view>

namespace b17::crosscheck_backends::infix {

// The header, the data types, and the functions that the programs call. All of it verifies.
std::string_view helpers();

}  // namespace b17::crosscheck_backends::infix
