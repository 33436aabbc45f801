#include "b17/plugin.hpp"

#include <memory>

#include "infix_parser.hpp"

namespace {

void install(b17::Registry& registry) {
  registry.provide<b17::InfixParser>(std::make_shared<b17::infix::DescentParser>());
}

}  // namespace

B17_PLUGIN(install, .name = "parser-infix", .summary = "Reads B17-2 in infix notation",
           .provides = "parser-infix")
