#include "b17/plugin.hpp"

#include "lock_command.hpp"
#include "reader.hpp"

namespace {

void install(b17::Registry& registry) {
  registry.provide<b17::ProjectReader>(b17::project::make_reader(registry.pipeline()));
  registry.add_command(b17::project::lock_command());
}

}  // namespace

B17_PLUGIN(install, .name = "project", .summary = "Programs of several modules, and their lockfile",
           .provides = "projects", .needs = "parser checker",
           .commands = "lock: pin a project's signed specs, lemmas and levels in b17.lock")
