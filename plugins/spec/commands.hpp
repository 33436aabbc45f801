// `b17c spec …`.
#pragma once

#include <vector>

#include "b17/command.hpp"

namespace b17::spec {

std::vector<Command> commands();

}  // namespace b17::spec
