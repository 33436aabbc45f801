#include "b17/plugin.hpp"

#include "dependencies/fetch_command.hpp"
#include "lock_command.hpp"
#include "new_command.hpp"
#include "reader.hpp"

namespace {

void install(b17::Registry& registry) {
  using namespace b17::project;
  registry.provide<b17::ProjectReader>(make_reader(registry.pipeline()));
  registry.provide<b17::DraftReader>(make_draft_reader(registry.pipeline()));
  registry.add_command(new_command());
  registry.add_command(fetch_command());
  registry.add_command(lock_command());
}

}  // namespace

B17_PLUGIN(install, .name = "project",
           .summary = "Programs of several modules, their dependencies, and their lockfile",
           .provides = "projects drafts", .needs = "parser checker",
           .commands =
               "new: start a project that verifies and runs\n"
               "fetch: get a project's dependencies, and pin them in b17.lock\n"
               "lock: pin a project's signed specs, lemmas and levels in b17.lock")
