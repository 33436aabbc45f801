// What the parser's tests share.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "b17/testing.hpp"
#include "text_parser.hpp"

namespace b17::parser {

inline Parsed parse_text(std::string text, Subset subset = Subset::One) {
  return TextParser(b17::testing::default_pipeline())
      .parse(make_source("test.b17", std::move(text)), subset);
}

inline std::string printed(const Diagnostics& diagnostics) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) text += print(diagnostic) + "\n";
  return text;
}

// The canonical bytes, or else the diagnostics, so that a failed comparison shows them.
inline std::string canonical(std::string text, Subset subset = Subset::One) {
  const Parsed parsed = parse_text(std::move(text), subset);
  return parsed.tree ? canonical_text(parsed.tree->root()) : printed(parsed.diagnostics);
}

inline std::string with_statements(std::string_view statements) {
  return b17::testing::module_text("(def f (body " + std::string(statements) + "))");
}

inline std::string with_expression(std::string_view expression) {
  return with_statements("(return " + std::string(expression) + ")");
}

inline std::string program_text(std::string_view path) {
  return read_file(b17::testing::source_path(path));
}

}  // namespace b17::parser
