#include "b17/plugin.hpp"

#include <memory>

#include "command/verify_command.hpp"
#include "engine.hpp"

namespace {

void install(b17::Registry& registry) {
  const auto engine =
      std::make_shared<b17::verifier::Engine>(registry.pipeline(), registry.options());
  registry.provide<b17::Verifier>(engine);
  registry.add_command(b17::verifier::verify_command(engine));
}

}  // namespace

B17_PLUGIN(install, .name = "verifier",
           .summary = "Turns goals and solvers' answers into verdicts, levels and reports",
           .provides = "verifier", .needs = "goals",
           .options = "solvers policy seeds series cache timeout memory",
           .commands = "verify: prove every goal")
