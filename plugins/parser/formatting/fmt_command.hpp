// `b17c fmt`.
#pragma once

#include "b17/command.hpp"

namespace b17::parser {

Command fmt_command();

}  // namespace b17::parser
