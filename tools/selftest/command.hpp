// `b17c selftest`.
#pragma once

#include "b17/command.hpp"

namespace b17::selftest {

Command selftest_command();

}  // namespace b17::selftest
