#include "b17/plugin.hpp"

#include "functions.hpp"

namespace {

void install(b17::Registry& registry) { registry.provide(b17::lower::make_lowerer()); }

}  // namespace

B17_PLUGIN(install, .name = "lower",
           .summary = "Turns checked items into the code that is proved and compiled",
           .provides = "lower")
