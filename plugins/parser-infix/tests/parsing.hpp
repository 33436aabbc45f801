// What the infix parser's tests share.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "infix_parser.hpp"

namespace b17::infix {

inline Parsed parse_text(std::string text) {
  return DescentParser().parse(make_source("test.babel", std::move(text)));
}

inline std::string printed(const Diagnostics& diagnostics) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) text += print(diagnostic) + "\n";
  return text;
}

inline std::string with_items(std::string_view items) {
  return "module m purpose \"p\";\n" + std::string(items);
}

inline std::string in_function(std::string_view statements) {
  return "fn f() -> i64 { " + std::string(statements) + " }";
}

inline std::string repeated(std::string_view piece, std::size_t count) {
  std::string text;
  while (count-- > 0) text += piece;
  return text;
}

}  // namespace b17::infix
