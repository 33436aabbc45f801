#include "b17/plugin.hpp"

#include "judge.hpp"

namespace {

void install(b17::Registry& registry) {
  registry.provide<b17::Referee>(b17::referee::make_referee(registry.pipeline()));
}

}  // namespace

B17_PLUGIN(install, .name = "referee", .summary = "Judges a submission against a frozen task",
           .provides = "referee", .needs = "parser checker verifier")
