// A folder of modules to run `b17c agent` in.
#pragma once

#include <gtest/gtest.h>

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
