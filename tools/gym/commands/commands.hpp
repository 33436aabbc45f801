// The commands under `b17c gym`, a file each.
#pragma once

#include "b17/command.hpp"
#include "gym.hpp"

namespace b17::gym {

Exit tasks_command(const Invocation& invocation, Gym& gym);
Exit reward_command(const Invocation& invocation, Gym& gym);
Exit pool_command(const Invocation& invocation, Gym& gym);
Exit split_command(const Invocation& invocation, Gym& gym);
Exit run_command(const Invocation& invocation, Gym& gym);
Exit audit_command(const Invocation& invocation, Gym& gym);
Exit reverify_command(const Invocation& invocation, Gym& gym);
Exit summary_command(const Invocation& invocation, Gym& gym);

}  // namespace b17::gym
