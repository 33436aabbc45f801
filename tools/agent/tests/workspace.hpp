// A folder of modules to run `b17c agent` in.
#pragma once

#include <gmock/gmock.h>

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "b17/support/json.hpp"
#include "b17/testing.hpp"

namespace b17::agent {

// No run can refute it, and its quantifier keeps a first rung from finding a model.
inline constexpr std::string_view kOpenLemma =
    "(lemma open (params (s (iset int)))"
    " (requires (forall ((k int)) (=> (contains s k) (> k 0)))) (ensures (contains s 1)) (body))";

// A keyword or an operator after an opening parenthesis.
inline auto shows_s_expression() {
  return ::testing::ContainsRegex(
      R"(```lisp|\((spec|def|params|body|idx|len|let|set|seq-lit|some|tuple|not|and|[-+*/<>=!]+) )");
}

inline std::string text_at(const json::value& value, std::string_view pointer) {
  const json::value& found = value.at_pointer(pointer);
  return found.is_string() ? std::string(found.as_string()) : one_line_json(found);
}

inline std::vector<std::string> keys_of(const json::value& value) {
  std::vector<std::string> keys;
  for (const auto& field : value.as_object()) keys.emplace_back(field.key());
  return keys;
}

class Workspace : public ::testing::Test {
 protected:
  void write(std::string_view name, std::string_view items) const {
    folder_.write(name, testing::module_text(items));
  }
  // The items start on line 2.
  void write_infix(std::string_view name, std::string_view items) const {
    folder_.write(name, "module m purpose \"A test.\";\n" + std::string(items) + "\n");
  }
  void write_text(std::string_view name, std::string_view text) const { folder_.write(name, text); }
  std::string read(std::string_view name) const { return read_file(folder_ / name); }

  ProcessResult agent(std::vector<std::string> words, std::string input = {}) const {
    words.insert(words.begin(), "agent");
    return testing::run_b17c(std::move(words), std::move(input), folder_.path());
  }
  json::value ask(std::vector<std::string> words, int exit_code = 0, std::string input = {}) const {
    const ProcessResult result = agent(std::move(words), std::move(input));
    EXPECT_EQ(result.exit_code, exit_code) << result.out << result.err;
    return parse_json(result.out, "the answer");
  }

 private:
  TemporaryFolder folder_;
};

}  // namespace b17::agent
