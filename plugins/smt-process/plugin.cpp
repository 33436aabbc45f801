#include "b17/plugin.hpp"

#include <memory>

#include "solver.hpp"

namespace {

void install(b17::Registry& registry) {
  using namespace b17::smt_process;
  registry.provide<b17::Solver>(std::make_shared<ProcessSolver>(read_recipe(registry.options())));
}

}  // namespace

B17_PLUGIN(install, .name = "smt-process", .summary = "Any SMT-LIB executable, a process a query",
           .provides = "solver",
           .options =
               "command dialect arguments version_arguments preamble logic check "
               "units_command units_key budget first_budget bit_vector_budget rungs")
