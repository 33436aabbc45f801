#include "b17/plugin.hpp"

#include <memory>

#include "generator.hpp"

namespace b17::goals {
namespace {

void install(Registry& registry) {
  registry.provide<GoalGenerator>(std::make_shared<Generator>(registry.pipeline()));
}

}  // namespace
}  // namespace b17::goals

B17_PLUGIN(b17::goals::install, .name = "goals",
           .summary = "Turns a checked module into solver queries", .provides = "goals",
           .needs = "checker lower")
