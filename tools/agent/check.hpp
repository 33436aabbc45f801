// `agent check`: all that is wrong with a program, and the repairs that work.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "session.hpp"

namespace b17::agent {

inline const std::vector<std::string_view> kFormats{"json", "compact", "sarif"};

struct CheckOptions {
  std::string format;  // one of kFormats
  std::optional<std::size_t> max_chars;
  bool repairs = true;
};

// Throws UsageError if the options don't go together.
void validate(const CheckOptions& options);
Answer check(const Session& session, const Input& input, const CheckOptions& options);

}  // namespace b17::agent
