#include "b17/command.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "b17/support/wording.hpp"

namespace b17 {

bool Invocation::has(std::string_view flag) const { return flags.contains(flag); }

std::optional<std::string> Invocation::text(std::string_view flag) const {
  const auto found = flags.find(flag);
  return found == flags.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::int64_t> Invocation::integer(std::string_view flag, std::int64_t min,
                                                std::int64_t max) const {
  const auto written = text(flag);
  if (!written) return std::nullopt;
  if (const auto number = whole_number(*written, min, max)) return number;
  throw UsageError(fmt::format("--{} {}", flag, must_be_number(*written, min, max)));
}

std::optional<std::string> Invocation::choice(std::string_view flag,
                                              const std::vector<std::string_view>& allowed) const {
  auto written = text(flag);
  if (!written || std::ranges::count(allowed, *written) != 0) return written;
  throw UsageError(fmt::format("--{} {}", flag, must_be_one_of(*written, allowed)));
}

}  // namespace b17
