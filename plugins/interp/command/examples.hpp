// Showing how an argument of some type is written.
#pragma once

#include <string>

#include "b17/module.hpp"

namespace b17::interp {

// Advice with an example, which names `seq-lit` whenever an S-expression needs it.
std::string how_to_write(const Module& module, Type type, Spelling spelling);

}  // namespace b17::interp
