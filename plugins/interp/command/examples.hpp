// Showing how an argument of some type is written.
#pragma once

#include <string>

#include "b17/types.hpp"

namespace b17::interp {

// Advice with an example, which names `seq-lit` whenever the type has a vector in it.
std::string how_to_write(const TypeTable& types, Type type);

}  // namespace b17::interp
