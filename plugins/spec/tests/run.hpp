// Running `b17c spec …` from a test.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "b17/support/json.hpp"
#include "b17/testing.hpp"

namespace b17::spec {

struct Output {
  int exit = -1;
  std::string text;

  json::value json() const { return parse_json(text, "the answer"); }
  // What stands at a JSON pointer: a string as it is, and anything else as JSON on one line.
  std::string at(std::string_view pointer) const {
    const json::value found = json().at_pointer(pointer);
    return found.is_string() ? std::string(found.as_string()) : one_line_json(found);
  }
};

inline Output run_spec(std::vector<std::string> arguments, std::string input = {}) {
  arguments.insert(arguments.begin(), "spec");
  const ProcessResult result = testing::run_b17c(std::move(arguments), std::move(input));
  return {result.exit_code, result.out + result.err};
}

// `spec COMMAND - MORE…`, on a module with these items.
inline Output run_on(std::string_view items, const std::string& command,
                     std::vector<std::string> more = {}) {
  more.insert(more.begin(), {command, "-"});
  return run_spec(std::move(more), testing::module_text(items));
}

}  // namespace b17::spec
