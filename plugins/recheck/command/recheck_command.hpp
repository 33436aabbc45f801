// `b17c recheck`.
#pragma once

#include <memory>

#include "b17/command.hpp"
#include "b17/kit/roles/rechecker.hpp"

namespace b17::recheck {

Command recheck_command(std::shared_ptr<Rechecker> rechecker);

}  // namespace b17::recheck
