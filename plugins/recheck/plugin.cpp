#include "b17/plugin.hpp"

#include <memory>

#include "command/recheck_command.hpp"
#include "rechecker.hpp"

namespace {

void install(b17::Registry& registry) {
  const auto checker =
      std::make_shared<b17::recheck::ProofChecker>(registry.pipeline(), registry.options());
  registry.provide<b17::Rechecker>(checker);
  registry.add_command(b17::recheck::recheck_command(checker));
}

}  // namespace

B17_PLUGIN(install, .name = "recheck", .summary = "Checks saved proofs again, with no quantifier",
           .provides = "rechecker", .needs = "goals", .options = "solver timeout memory",
           .commands = "recheck: check the proofs that `verify --proofs` saved")
