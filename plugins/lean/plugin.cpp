#include "b17/plugin.hpp"

#include <memory>

#include "kernel.hpp"

namespace {

void install(b17::Registry& registry) {
  registry.provide<b17::ProofKernel>(std::make_shared<b17::lean::LeanKernel>(registry.options()));
}

}  // namespace

B17_PLUGIN(install, .name = "lean", .summary = "Lean 4's kernel, for quantifier-free problems",
           .provides = "proof-kernel", .options = "command timeout memory")
