#include "b17/plugin.hpp"

#include "checker.hpp"
#include "commands.hpp"

namespace {

void install(b17::Registry& registry) {
  registry.provide<b17::Checker>(b17::checker::make_checker(registry.pipeline()));
  registry.add_command(b17::checker::check_command());
  registry.add_command(b17::checker::hash_command());
}

}  // namespace

B17_PLUGIN(install, .name = "checker", .summary = "Names, types, ownership, effects and hashes",
           .provides = "checker", .needs = "parser",
           .commands =
               "check: check everything short of proof\n"
               "hash: print each item's content hashes")
