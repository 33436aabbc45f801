#include "b17/plugin.hpp"

#include "command.hpp"
#include "grading/judge.hpp"

namespace {

void install(b17::Registry& registry) {
  using namespace b17::referee;
  RunLimits limits;
  if (const auto inputs = registry.options().integer("inputs", 1, 100'000)) {
    limits.inputs = static_cast<std::size_t>(*inputs);
  }
  if (const auto steps = registry.options().integer("steps", 1'000, 1'000'000'000)) {
    limits.steps = static_cast<std::uint64_t>(*steps);
  }
  registry.provide<b17::Referee>(make_referee(registry.pipeline()));
  registry.add_command(grade_command(limits));
}

}  // namespace

B17_PLUGIN(install, .name = "referee", .summary = "Judges a submission against a frozen task",
           .provides = "referee", .needs = "parser checker verifier", .options = "inputs steps",
           .commands = "grade: judge a submission against a frozen task")
