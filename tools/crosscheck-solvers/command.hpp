// `b17c crosscheck solvers`.
#pragma once

#include "b17/command.hpp"

namespace b17::crosscheck_solvers {

Command command();

}  // namespace b17::crosscheck_solvers
