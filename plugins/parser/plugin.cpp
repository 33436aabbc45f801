#include "b17/plugin.hpp"

#include <memory>

#include "formatting/fmt_command.hpp"
#include "text_parser.hpp"

namespace {

void install(b17::Registry& registry) {
  registry.provide<b17::Parser>(std::make_shared<b17::parser::TextParser>());
  registry.add_command(b17::parser::fmt_command());
}

}  // namespace

B17_PLUGIN(install, .name = "parser", .summary = "Reads and lays out B17-0 and B17-1 text",
           .provides = "parser",
           .commands = "fmt: lay out programs, or print their canonical bytes")
