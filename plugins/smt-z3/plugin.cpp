#include "b17/plugin.hpp"

#include <memory>

#include "solver.hpp"

namespace {

void install(b17::Registry& registry) {
  using namespace b17::smt_z3;
  registry.provide<b17::Solver>(std::make_shared<Z3Solver>(read_settings(registry.options())));
}

}  // namespace

B17_PLUGIN(install, .name = "smt-z3", .summary = "Z3, as a library", .provides = "solver",
           .options = "budget first_budget quick_budget bit_vector_budget parameters")
