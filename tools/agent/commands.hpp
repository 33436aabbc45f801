// The agent's side of the command line.
#pragma once

#include <vector>

#include "b17/command.hpp"

namespace b17::agent {

std::vector<Command> commands();

}  // namespace b17::agent
