// Characters and the spelling of atoms.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "b17/kit/scanner.hpp"
#include "b17/source.hpp"
#include "b17/subsets.hpp"
#include "b17/support/unicode.hpp"

namespace b17::parser {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
constexpr bool is_control(char32_t c) { return c < 0x20 || c == 0x7F; }

// By spelling alone: a reserved word is a name here.
bool is_name(std::string_view text);
// B17-2 also has capitals, a leading `_`, and any name between bars.
bool is_name_in(std::string_view text, Subset subset);
bool is_barred(std::string_view text);
bool is_integer(std::string_view text);

// `U+00A0`.
std::string code_point_name(char32_t code);
// Spells out the characters that a terminal would act on or hide.
std::string printable(std::string_view text);

// Counts from the start of the text, so it is for errors only.
Span span_of(std::string_view text, std::size_t begin, std::size_t end);

}  // namespace b17::parser
