// Characters and the spelling of atoms.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "b17/source.hpp"

namespace b17::parser {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

constexpr bool is_separator(char c) { return c == ' ' || c == '\n' || c == '\t' || c == '\r'; }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
constexpr bool is_control(char32_t c) { return c < 0x20 || c == 0x7F; }
// Whether a byte of UTF-8 begins a code point.
constexpr bool is_lead(char c) { return (static_cast<unsigned char>(c) & 0xC0U) != 0x80; }

// By spelling alone: a reserved word is a name here.
bool is_name(std::string_view text);
bool is_integer(std::string_view text);

struct Character {
  char32_t code = 0;
  std::size_t bytes = 0;
};
// Nothing if the text is empty or doesn't start with valid UTF-8.
std::optional<Character> first_character(std::string_view text);
// `U+00A0`.
std::string code_point_name(char32_t code);
// Spells out the characters that a terminal would act on or hide.
std::string printable(std::string_view text);

// Columns, for valid UTF-8 on one line.
std::size_t width_of(std::string_view text);
// Counts from the start of the text, so it is for errors only.
Span span_of(std::string_view text, std::size_t begin, std::size_t end);

}  // namespace b17::parser
