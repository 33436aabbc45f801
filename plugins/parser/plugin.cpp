#include "b17/plugin.hpp"

#include <memory>

#include "formatting/fmt_command.hpp"
#include "text_parser.hpp"

namespace {

void install(b17::Registry& registry) {
  registry.provide<b17::Parser>(std::make_shared<b17::parser::TextParser>(registry.pipeline()));
  registry.add_command(b17::parser::fmt_command());
}

}  // namespace

B17_PLUGIN(install, .name = "parser", .summary = "Reads S-expressions, and lays out both spellings",
           .provides = "parser", .needs = "parser-infix",
           .commands = "fmt: lay out programs, convert them, or print their canonical bytes")
