// UTF-8 text, a code point at a time.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace b17 {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

constexpr std::string_view without_byte_order_mark(std::string_view text) {
  return text.starts_with(kByteOrderMark) ? text.substr(kByteOrderMark.size()) : text;
}

// Whether a byte begins a code point.
constexpr bool is_lead(char c) { return (static_cast<unsigned char>(c) & 0xC0U) != 0x80; }

struct Character {
  char32_t code = 0;
  std::size_t bytes = 0;
};
// Nothing if the text is empty or doesn't start with valid UTF-8.
std::optional<Character> first_character(std::string_view text);

// How many columns a line of text takes, at one for each code point.
std::size_t width_of(std::string_view text);

}  // namespace b17
