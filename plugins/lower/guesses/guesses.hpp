// What is routine is not written: guesses at a function's invariants and measures.
#pragma once

#include "b17/ir.hpp"

namespace b17::lower {

// Fills in the guesses of the function and of its loops, and each `measure` that is left out.
void add_guesses(const Module& module, ir::Function& function);

}  // namespace b17::lower
