// A solver's output, cut into SMT-LIB responses.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "b17/support/integer.hpp"

namespace b17::smt_process {

// One atom, or one balanced list. It points into the output.
struct Response {
  std::string_view text;
  std::vector<std::string_view> tokens;  // parentheses too

  bool is_error() const { return tokens.size() > 1 && tokens[1] == "error"; }
};

// Leaves out comments and `success`. Nothing if the output is not well-formed.
std::optional<std::vector<Response>> read_responses(std::string_view output);

// The number that follows `key`, which may stand in quotes or bars.
std::optional<std::uint64_t> count_after(const Response& response, std::string_view key);

// The values in a response to get-value, as far as they are integers or booleans.
std::vector<std::optional<Integer>> values_in(const Response& response);

}  // namespace b17::smt_process
