// As b17/testing.hpp's helpers, for items in the infix spelling.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "b17/testing.hpp"

namespace b17::testing {

// A whole module around some items, which start on line 2.
inline std::string infix_text(std::string_view items) {
  return "module test purpose \"A test.\";\n" + std::string(items) + "\n";
}

// Throws, with the diagnostics, unless it passes tier 0.
inline ModulePtr load_infix(std::string_view items) {
  const Checked checked =
      check_target(default_pipeline(), {.source = make_source("test.babel", infix_text(items))});
  if (checked.module) return checked.module;
  std::string text;
  for (const Diagnostic& diagnostic : checked.diagnostics) text += print(diagnostic);
  throw std::runtime_error(text);
}

}  // namespace b17::testing
