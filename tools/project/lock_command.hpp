#pragma once

#include "b17/command.hpp"

namespace b17::project {

Command lock_command();

}  // namespace b17::project
