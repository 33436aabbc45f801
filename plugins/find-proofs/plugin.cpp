#include "b17/plugin.hpp"

#include <memory>

#include "finder.hpp"

namespace {

void install(b17::Registry& registry) {
  registry.provide<b17::ProofFinder>(
      std::make_shared<b17::find_proofs::Finder>(registry.pipeline(), registry.options()));
}

}  // namespace

B17_PLUGIN(install, .name = "find-proofs",
           .summary = "Finds the quantifier instances that prove each goal",
           .provides = "proof-finder", .needs = "goals verifier rechecker",
           .options = "timeout memory")
