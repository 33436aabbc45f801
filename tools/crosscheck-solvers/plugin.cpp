#include "b17/plugin.hpp"

#include "command.hpp"

namespace {

void install(b17::Registry& registry) { registry.add_command(b17::crosscheck_solvers::command()); }

}  // namespace

B17_PLUGIN(install, .name = "crosscheck-solvers", .summary = "Checks solvers against each other",
           .needs = "parser checker goals verifier",
           .commands = "crosscheck solvers: put every goal to every solver, and compare")
