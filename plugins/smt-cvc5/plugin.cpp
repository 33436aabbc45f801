#include "b17/plugin.hpp"

#include <memory>

#include "solver.hpp"

namespace {

void install(b17::Registry& registry) {
  using namespace b17::smt_cvc5;
  registry.provide<b17::Solver>(std::make_shared<Cvc5Solver>(read_settings(registry.options())));
}

}  // namespace

B17_PLUGIN(install, .name = "smt-cvc5", .summary = "cvc5, as a library", .provides = "solver",
           .options = "budget first_budget bit_vector_budget parameters")
