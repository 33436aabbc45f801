#include "reading/characters.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>

namespace b17::parser {

namespace {

bool is_identifier(std::string_view text) {
  return !text.empty() && !is_digit(text.front()) && std::ranges::all_of(text, [](char c) {
    return is_lower(c) || is_upper(c) || is_digit(c) || c == '_';
  });
}

}  // namespace

bool is_barred(std::string_view text) {
  return text.starts_with('|') && text.ends_with('|') &&
         is_identifier(text.substr(1, text.size() - 2));
}

bool is_name_in(std::string_view text, Subset subset) {
  if (subset != Subset::Two) return is_name(text);
  return is_barred(text) || (is_identifier(text) && text != "_");
}

bool is_name(std::string_view text) {
  return !text.empty() && is_lower(text.front()) &&
         std::ranges::all_of(text, [](char c) { return is_lower(c) || is_digit(c) || c == '_'; });
}

bool is_integer(std::string_view text) {
  if (text == "0") return true;
  if (text.starts_with('-')) text.remove_prefix(1);
  return !text.empty() && text.front() != '0' && std::ranges::all_of(text, is_digit);
}

std::string code_point_name(char32_t code) {
  return fmt::format("U+{:04X}", static_cast<std::uint32_t>(code));
}

std::string printable(std::string_view text) {
  std::string shown;
  while (const auto character = first_character(text)) {
    const char32_t code = character->code;
    const bool is_c1_control = code >= 0x80 && code <= 0x9F;
    const bool sets_direction =
        (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    if (is_control(code) || is_c1_control || sets_direction) {
      shown += fmt::format("<{}>", code_point_name(code));
    } else {
      shown += text.substr(0, character->bytes);
    }
    text.remove_prefix(character->bytes);
  }
  return shown;
}

Span span_of(std::string_view text, std::size_t begin, std::size_t end) {
  const std::string_view before = without_byte_order_mark(text.substr(0, begin));
  const auto line = std::ranges::count(before, '\n') + 1;
  const std::size_t column = width_of(before.substr(before.rfind('\n') + 1)) + 1;
  return {static_cast<std::uint32_t>(begin),
          static_cast<std::uint32_t>(end),
          {static_cast<std::uint32_t>(line), static_cast<std::uint32_t>(column)}};
}

}  // namespace b17::parser
