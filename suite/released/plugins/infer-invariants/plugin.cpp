#include <b17/plugin.hpp>
#include <memory>

#include "inferrer.hpp"

namespace {

void install(b17::Registry& registry) {
  registry.provide(std::make_shared<b17::infer::Inferrer>(
      registry.pipeline(), b17::infer::read_settings(registry.options())));
}

}  // namespace

B17_PLUGIN(install, .name = "infer-invariants",
           .summary = "Guesses simple loop invariants and keeps those that prove (experimental)",
           .provides = "rewriter", .needs = "parser checker goals solver verifier",
           .options = "guesses effort patience jobs cache")
