// Faults of a file as a whole.
#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>

#include "b17/kit/mistakes.hpp"
#include "b17/support/unicode.hpp"

namespace b17::reading {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t kNowhere = std::string_view::npos;

// Without a mark, wide encodings show by the zero bytes beside the first ASCII characters.
std::optional<std::string_view> wide_encoding(std::string_view text) {
  std::string zeros(text.substr(0, 4));
  for (char& c : zeros) c = c == '\0' ? '0' : 'x';
  if (text.starts_with("\xFF\xFE\0\0"sv) || zeros == "x000") return "UTF-32LE";
  if (text.starts_with("\0\0\xFE\xFF"sv) || zeros == "000x") return "UTF-32BE";
  if (text.starts_with("\xFF\xFE") || zeros == "x0x0") return "UTF-16LE";
  if (text.starts_with("\xFE\xFF") || zeros == "0x0x") return "UTF-16BE";
  return std::nullopt;
}

std::optional<Mistake> invalid_utf8(std::string_view text) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (is_ascii(text[at])) continue;
    const auto character = first_character(text.substr(at));
    if (!character) {
      return Mistake{span_of(text, at, at + 1),
                     fmt::format("the file is not valid UTF-8: byte 0x{:02X} starts no character",
                                 static_cast<unsigned char>(text[at])),
                     "save it as UTF-8; it may be in Latin-1 or Windows-1252 now"};
    }
    at += character->bytes - 1;
  }
  return std::nullopt;
}

// No string spans lines, so a fence that starts a line is outside all strings.
std::size_t find_fence(std::string_view text, std::string_view fence, std::size_t from) {
  for (std::size_t at = text.find(fence, from); at != kNowhere;
       at = text.find(fence, text.find('\n', at))) {
    const std::string_view before = text.substr(0, at);
    const std::size_t last = before.find_last_not_of(" \t");
    if (last == kNowhere || before[last] == '\n' || before == kByteOrderMark) return at;
  }
  return kNowhere;
}

std::optional<Mistake> markdown_fence(std::string_view text, std::string_view fence,
                                      Spelling spelling) {
  const std::size_t opening = find_fence(text, fence, 0);
  if (opening == kNowhere) return std::nullopt;
  const std::size_t inside = std::min(text.find('\n', opening), text.size() - 1) + 1;
  std::string_view program = text.substr(inside, find_fence(text, fence, inside) - inside);
  const bool only_closes =
      program.find_first_of(spelling == Spelling::Infix ? "(;" : "(") == kNowhere;
  if (only_closes) program = text.substr(0, opening);
  return Mistake{span_of(text, opening, opening + fence.size()),
                 "a Markdown code fence is not part of a program",
                 spelling == Spelling::Infix
                     ? "keep only the text between the fences"
                     : "keep only the text between the fences, from `(module` to its last `)`",
                 {{0, static_cast<std::uint32_t>(text.size()), std::string(program)}}};
}

}  // namespace

std::optional<Mistake> screen(std::string_view text, Spelling spelling) {
  if (text.size() > kMaxSourceBytes) {
    return Mistake{{},
                   fmt::format("the source is over the limit of {} MiB", kMaxSourceBytes >> 20U),
                   "split it into several modules"};
  }
  if (const auto encoding = wide_encoding(text)) {
    return Mistake{{},
                   fmt::format("the file is in {}, but a program is UTF-8", *encoding),
                   fmt::format("save it as UTF-8, or convert it: iconv -f {} -t UTF-8", *encoding)};
  }
  if (auto mistake = invalid_utf8(text)) return mistake;
  if (auto mistake = markdown_fence(text, "```", spelling)) return mistake;
  return markdown_fence(text, "~~~", spelling);
}

}  // namespace b17::reading
