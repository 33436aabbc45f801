// Items as IR functions.
#pragma once

#include <memory>

#include "b17/stages/lowering.hpp"

namespace b17::lower {

std::shared_ptr<Lowerer> make_lowerer();

}  // namespace b17::lower
