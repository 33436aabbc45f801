// Putting anybody's text on a page, so that it stays text and none of it is hidden.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "b17/support/unicode.hpp"

namespace b17 {

// Whether a character draws nothing or moves its neighbours: a control other than tab and newline,
// a line separator, or one of Unicode's default ignorables, which include the bidirectional marks.
inline bool is_invisible(char32_t code) {
  constexpr auto kRanges = std::to_array<std::pair<char32_t, char32_t>>(
      {{0x0, 0x8},       {0xB, 0x1F},        {0x7F, 0x9F},       {0xAD, 0xAD},
       {0x34F, 0x34F},   {0x61C, 0x61C},     {0x115F, 0x1160},   {0x17B4, 0x17B5},
       {0x180B, 0x180F}, {0x200B, 0x200F},   {0x2028, 0x202E},   {0x2060, 0x206F},
       {0x3164, 0x3164}, {0xFE00, 0xFE0F},   {0xFEFF, 0xFEFF},   {0xFFA0, 0xFFA0},
       {0xFFF0, 0xFFFB}, {0x1BCA0, 0x1BCA3}, {0x1D173, 0x1D17A}, {0xE0000, 0xE0FFF}});
  return std::ranges::any_of(
      kRanges, [&](const auto& range) { return range.first <= code && code <= range.second; });
}

// For an element's content or a quoted attribute. An invisible character becomes `⟨U+202E⟩`, and a
// byte that is not UTF-8 `⟨0xFF⟩`.
inline std::string html_text(std::string_view text) {
  std::string html;
  while (!text.empty()) {
    const std::optional<Character> next = first_character(text);
    if (!next) {
      html += fmt::format("⟨0x{:02X}⟩", static_cast<unsigned char>(text.front()));
    } else if (is_invisible(next->code)) {
      html += fmt::format("⟨U+{:04X}⟩", static_cast<std::uint32_t>(next->code));
    } else if (std::string_view("&<>\"'").find(text.front()) != std::string_view::npos) {
      html += fmt::format("&#{};", static_cast<int>(text.front()));
    } else {
      html += text.substr(0, next->bytes);
    }
    text.remove_prefix(next ? next->bytes : 1);
  }
  return html;
}

// An element that holds only text, with `style` as its class.
inline std::string html_element(std::string_view tag, std::string_view text,
                                std::string_view style = {}) {
  const std::string attribute =
      style.empty() ? "" : fmt::format(R"( class="{}")", html_text(style));
  return fmt::format("<{0}{1}>{2}</{0}>", tag, attribute, html_text(text));
}

// All up to and including `<body>`, of a page that may run no script and fetch nothing.
inline std::string html_opening(std::string_view title, std::string_view style_sheet) {
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
{}
<style>{}</style></head><body>
)",
                     html_element("title", title), style_sheet);
}

}  // namespace b17
