// Finding a binder's values by logic, where its guard's plain bounds don't.
#pragma once

#include "binders/domain.hpp"
#include "compiler.hpp"

namespace b17::interp {

// A domain outside which `formula` is never `wanted`, whatever the frame's unknowns stand for. The
// target is one of those unknowns.
Domain explore(Machine& machine, Routine& routine, Term formula, bool wanted,
               const Variable& target);

}  // namespace b17::interp
