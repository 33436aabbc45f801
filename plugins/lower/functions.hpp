// Items as IR functions.
#pragma once

#include <memory>

#include "b17/stages/lowering.hpp"

namespace b17::lower {

// What Lowerer::lower gives.
ir::Function lower_item(const Module& module, const ir::Instance& instance, Lowerer::Extent extent);
// The same without its guesses, and with no charges but those for the passes of its loops.
ir::Function lower_code(const Module& module, const ir::Instance& instance, Lowerer::Extent extent);

std::shared_ptr<Lowerer> make_lowerer();

}  // namespace b17::lower
