// Characters that can't be seen, or that a terminal would act on.
#include <fmt/format.h>

#include <algorithm>
#include <cstdint>

#include "b17/kit/mistakes.hpp"
#include "b17/kit/scanner.hpp"

namespace b17::reading {

std::string_view odd_space_name(char32_t code) {
  if (code == 0xA0 || code == 0x2007 || code == 0x202F) return "a no-break space";
  if (code == 0xFEFF) return "a byte order mark inside the file";
  if ((code >= 0x200B && code <= 0x200F) || code == 0x2060) return "a zero-width character";
  if ((code >= 0x2000 && code <= 0x200A) || code == 0x3000) return "a Unicode space";
  if (code == 0x85 || code == 0x2028 || code == 0x2029) return "a Unicode line break";
  if (is_control(code) && !is_separator(static_cast<char>(code))) return "a control character";
  return {};
}

std::size_t report_colour_code(std::string_view rest, Span at, Mistakes& mistakes) {
  if (!rest.starts_with("\x1B[")) return 0;
  const std::size_t end = rest.find_first_not_of("0123456789;", 2);
  if (end == std::string_view::npos || rest[end] != 'm') return 0;
  at.end = at.begin + static_cast<std::uint32_t>(end + 1);
  mistakes.add_habit("colour", at, "", [&] {
    return Mistake{at, "a terminal's colour code is not part of a program",
                   "copy the text again without colours"};
  });
  return end + 1;
}

std::size_t report_odd_space(std::string_view rest, Span at, Mistakes& mistakes) {
  const Character character = *first_character(rest);
  const std::string_view name = odd_space_name(character.code);
  if (name.empty()) return 0;
  at.end = at.begin + static_cast<std::uint32_t>(character.bytes);
  mistakes.add_habit(name, at, " ", [&] {
    return Mistake{at,
                   fmt::format("{} ({}) is not a separator", name, code_point_name(character.code)),
                   "only space, tab, CR and LF separate tokens: replace it or delete it"};
  });
  return character.bytes;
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

}  // namespace b17::reading
