// The reserved words of the infix notation, on which its reader and its writer must agree.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace b17 {

// The grammar's other words, such as `data` and `effects`, are words only where no name can stand.
inline constexpr auto kInfixKeywords = std::to_array<std::string_view>(
    {"as",       "assert",    "break",  "continue", "decreases", "else",  "ensures",
     "exists",   "false",     "fn",     "for",      "forall",    "ghost", "if",
     "in",       "invariant", "is",     "let",      "match",     "mut",   "obtain",
     "requires", "return",    "reveal", "true",     "var",       "while"});
static_assert(std::ranges::is_sorted(kInfixKeywords));

}  // namespace b17
