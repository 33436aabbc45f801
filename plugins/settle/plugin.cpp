#include "b17/plugin.hpp"

#include <memory>

#include "settler.hpp"

namespace b17::settle {
namespace {

void install(Registry& registry) { registry.provide<Settler>(std::make_shared<RuleSettler>()); }

}  // namespace
}  // namespace b17::settle

B17_PLUGIN(b17::settle::install, .name = "settle",
           .summary = "Proves easy goals by rule, before any solver is asked",
           .provides = "settler", .needs = "goals")
