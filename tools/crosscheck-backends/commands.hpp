// `b17c crosscheck backends` and `b17c crosscheck programs`.
#pragma once

#include "b17/command.hpp"

namespace b17::crosscheck_backends {

Command backends_command();
Command programs_command();

}  // namespace b17::crosscheck_backends
