#include "b17/plugin.hpp"

#include <utility>

#include "commands.hpp"

namespace b17::spec {
namespace {

void install(Registry& registry) {
  for (Command& command : commands()) registry.add_command(std::move(command));
}

}  // namespace
}  // namespace b17::spec

B17_PLUGIN(b17::spec::install, .name = "spec",
           .summary = "The workbench: what a spec allows, forbids and lets through",
           .commands =
               "spec sign: record that a reviewer accepts a spec as it now reads\n"
               "spec unsigned: list the specs with no valid signature")
