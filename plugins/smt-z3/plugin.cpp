#include "b17/plugin.hpp"

#include <memory>

#include "proofs/source.hpp"
#include "solver.hpp"

namespace {

void install(b17::Registry& registry) {
  using namespace b17::smt_z3;
  const Settings settings = read_settings(registry.options());
  registry.provide<b17::Solver>(std::make_shared<Z3Solver>(settings));
  registry.provide<b17::ProofSource>(std::make_shared<Z3Proofs>(settings));
}

}  // namespace

B17_PLUGIN(install, .name = "smt-z3", .summary = "Z3, as a library", .provides = "solver proofs",
           .options = "budget first_budget quick_budget bit_vector_budget parameters")
