// What each construct costs. docs/cost.md has the same rules in words.
#pragma once

#include "counting/callees.hpp"

namespace b17::lower {

// Gives each runtime statement, loop condition and definition its charges. It changes no code, so
// a def computes and proves the same with a bound as without.
Findings add_charges(const Module& module, ir::Function& function, Callees& callees);

// Starts the function with the checks that the constants which it reads are cheap to compute.
void check_constants(ir::Function& function, const Findings& findings, Callees& callees);

// Whether it may be charged for anything but a call or a comprehension.
bool works_on_values(const Module& module, const ir::Expr& expr);

}  // namespace b17::lower
