#pragma once

#include "b17/command.hpp"
#include "runs/harness.hpp"

namespace b17::referee {

Command grade_command(RunLimits limits);

}  // namespace b17::referee
