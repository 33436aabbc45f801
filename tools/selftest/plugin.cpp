#include "b17/plugin.hpp"

#include "command.hpp"

namespace {

void install(b17::Registry& registry) { registry.add_command(b17::selftest::selftest_command()); }

}  // namespace

B17_PLUGIN(install, .name = "selftest", .summary = "Tells whether a pipeline can be trusted",
           .needs = "verifier",
           .commands = "selftest: check the pipeline's own stages on known truths and falsehoods")
