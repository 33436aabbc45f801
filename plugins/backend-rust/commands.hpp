// `b17c emit` and `b17c build`.
#pragma once

#include "b17/command.hpp"
#include "settings.hpp"

namespace b17::backend_rust {

Command emit_command();
Command build_command(Settings settings);

}  // namespace b17::backend_rust
