// `b17c check` and `b17c hash`.
#pragma once

#include "b17/command.hpp"

namespace b17::checker {

Command check_command();
Command hash_command();

}  // namespace b17::checker
