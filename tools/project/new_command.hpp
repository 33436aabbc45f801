#pragma once

#include "b17/command.hpp"

namespace b17::project {

Command new_command();

}  // namespace b17::project
