// `b17c verify`.
#pragma once

#include <memory>

#include "b17/command.hpp"
#include "engine.hpp"

namespace b17::verifier {

Command verify_command(std::shared_ptr<Engine> engine);

}  // namespace b17::verifier
