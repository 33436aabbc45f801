// Small jobs on strings.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace b17 {

std::string join(const std::vector<std::string>& parts, std::string_view separator);
// Leaves out empty pieces.
std::vector<std::string> split(std::string_view text, char separator);
std::string_view trim(std::string_view text);
// At most `limit` bytes, cut between code points and ending in `...` if it was longer.
std::string shorten(std::string_view text, std::size_t limit);
// `1 goal`, `2 goals`.
std::string count_of(std::size_t count, std::string_view noun);
// The candidate that `name` is most likely a slip for, if any is close.
std::optional<std::string> nearest_name(std::string_view name,
                                        const std::vector<std::string_view>& candidates);

}  // namespace b17
