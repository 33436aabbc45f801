#include "b17/plugin.hpp"

#include <memory>

#include "finder.hpp"

namespace b17::inputs {
namespace {

void install(Registry& registry) {
  registry.provide<InputSource>(std::make_shared<Finder>(registry.pipeline()));
}

}  // namespace
}  // namespace b17::inputs

B17_PLUGIN(b17::inputs::install, .name = "inputs",
           .summary = "Finds arguments that meet a spec's requires", .provides = "inputs")
