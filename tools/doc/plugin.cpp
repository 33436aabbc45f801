#include "b17/plugin.hpp"

#include <memory>

#include "b17/support/files.hpp"
#include "documenter.hpp"

namespace b17::doc {
namespace {

Exit run_doc(const Invocation& invocation) {
  write_stdout(invocation.pipeline.get<Documenter>().markdown(
      {.subject = invocation.arguments[0], .item = invocation.text("item")}));
  return Exit::Success;
}

void install(Registry& registry) {
  registry.provide<Documenter>(std::make_shared<ParsingDocumenter>(registry.pipeline()));
  registry.add_command({"doc", "MODULE", {{"item", "NAME", "show only this item"}}, run_doc});
}

}  // namespace
}  // namespace b17::doc

B17_PLUGIN(b17::doc::install, .name = "doc", .summary = "A module's public contracts, for people",
           .provides = "doc", .needs = "parser",
           .commands = "doc: the public contracts of a file, a project, `std` or `std.NAME`")
