// `b17c run`.
#pragma once

#include "b17/command.hpp"

namespace b17::interp {

Command run_command();

}  // namespace b17::interp
