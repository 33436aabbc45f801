// A library's Python module, which calls it through ctypes.
#pragma once

#include <string>
#include <string_view>

#include "library/interface.hpp"

namespace b17::backend_rust {

bool is_python_keyword(std::string_view name);
std::string python_module(const Interface& interface, const Checks& checks, const Module& module);

}  // namespace b17::backend_rust
