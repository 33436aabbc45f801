#include "b17/plugin.hpp"

#include "commands.hpp"

namespace {

void install(b17::Registry& registry) {
  registry.add_command(b17::crosscheck_backends::backends_command());
  registry.add_command(b17::crosscheck_backends::programs_command());
}

}  // namespace

B17_PLUGIN(install, .name = "crosscheck-backends",
           .summary = "Holds the executors against each other, and proofs against runs",
           .needs = "evaluator inputs",
           .commands =
               "crosscheck backends: run programs on every executor and compare the traces\n"
               "crosscheck programs: check the executors and the verifier on random programs")
