// Phrases that the kernel's own messages share.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace b17 {

// In backquotes, and shortened if it is long.
std::string backquoted(std::string_view text);
// "`a`, `b` or `c`".
std::string alternatives(const std::vector<std::string_view>& names);
// "did you mean `a`?", or else "use `a`, `b` or `c`".
std::string suggest(std::string_view slip, const std::vector<std::string_view>& names);
std::vector<std::string_view> views_of(const std::vector<std::string>& strings);
// With control characters spelt out, except newlines and tabs, so that a terminal shows them.
std::string printable(std::string_view text);

// Nothing unless it is all decimal digits, with perhaps a minus sign, and in range.
std::optional<std::int64_t> whole_number(std::string_view text, std::int64_t min, std::int64_t max);
// "must be a whole number from 0 to 9, not `x`".
std::string must_be_number(std::string_view text, std::int64_t min, std::int64_t max);
// "must be `a` or `b`, not `x`".
std::string must_be_one_of(std::string_view text, const std::vector<std::string_view>& names);

}  // namespace b17
