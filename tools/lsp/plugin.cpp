#include "b17/plugin.hpp"

#include "server.hpp"

namespace b17::lsp {
namespace {

Exit run_lsp(const Invocation& invocation) {
  if (invocation.has("cache") && invocation.has("no-cache")) {
    throw UsageError("--cache and --no-cache exclude each other; drop one");
  }
  return run_server(invocation.pipeline, {.jobs = invocation.jobs,
                                          .use_cache = !invocation.has("no-cache"),
                                          .cache_folder = invocation.text("cache")});
}

void install(Registry& registry) {
  registry.add_command({.name = "lsp",
                        .flags = {{"stdio", "", "changes nothing; some editors pass it"},
                                  {"cache", "DIR", "keep the cache of proofs in this folder"},
                                  {"no-cache", "", "prove every item again after each edit"}},
                        .run = run_lsp});
}

}  // namespace
}  // namespace b17::lsp

B17_PLUGIN(b17::lsp::install, .name = "lsp", .summary = "A language server for editors",
           .needs = "parser checker verifier",
           .commands = "lsp: the Language Server Protocol on standard input and output")
