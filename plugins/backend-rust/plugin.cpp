#include "b17/plugin.hpp"

#include "commands.hpp"
#include "execute/executor.hpp"

namespace {

void install(b17::Registry& registry) {
  using namespace b17::backend_rust;
  const Settings settings = read_settings(registry.options());
  registry.provide<b17::Executor>(make_executor(registry.pipeline(), settings));
  registry.add_command(emit_command());
  registry.add_command(build_command(settings));
}

}  // namespace

B17_PLUGIN(install, .name = "backend-rust", .summary = "Compiles programs to safe Rust",
           .provides = "executor", .needs = "lower",
           .options = "rustc cache optimize proved timeout",
           .commands =
               "emit: print a program as Rust, or write it as a crate\n"
               "build: compile a program to a binary or a library, through Rust")
