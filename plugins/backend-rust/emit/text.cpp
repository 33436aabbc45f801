#include "emit/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cctype>
#include <cstdint>
#include <set>

#include "b17/support/text.hpp"

namespace b17::backend_rust {
namespace {

constexpr std::size_t kIndent = 4;

// Takes the first code point off a text, which the parser has found to be UTF-8.
std::uint32_t take_code_point(std::string_view& text) {
  const auto first = static_cast<unsigned char>(text.front());
  const auto ones = static_cast<std::size_t>(std::countl_one(first));
  const std::size_t length = std::clamp<std::size_t>(ones, 1, text.size());
  std::uint32_t point = first & (0x7fU >> ones);
  for (const char next : text.substr(1, length - 1)) {
    point = (point << 6U) | (static_cast<unsigned char>(next) & 0x3fU);
  }
  text.remove_prefix(length);
  return point;
}

// Controls, line separators, and the marks that change the direction of text.
bool is_invisible(std::uint32_t point) {
  return (point >= 0x7f && point <= 0x9f) || point == 0x61c || point == 0x200e || point == 0x200f ||
         (point >= 0x2028 && point <= 0x202e) || (point >= 0x2066 && point <= 0x2069);
}

}  // namespace

void Lines::add(std::string_view text) {
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    if (!line.empty()) text_.append(depth_ * kIndent, ' ').append(line);
    text_ += '\n';
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
}

void Lines::separate() {
  if (!text_.empty() && !text_.ends_with("{\n")) text_ += '\n';
}

void Lines::open(std::string_view head) {
  add(head.empty() ? "{" : fmt::format("{} {{", head));
  ++depth_;
}

void Lines::reopen(std::string_view head) {
  --depth_;
  open(fmt::format("}} {}", head));
}

void Lines::close(std::string_view tail) {
  --depth_;
  add(fmt::format("}}{}", tail));
}

void Lines::indent(const std::function<void()>& write) {
  ++depth_;
  write();
  --depth_;
}

bool is_keyword(std::string_view name) {
  static const std::set<std::string_view> keywords = {
      "abstract", "as",    "async",  "await",  "become", "box",     "break",    "const",
      "continue", "crate", "do",     "dyn",    "else",   "enum",    "extern",   "false",
      "final",    "fn",    "for",    "gen",    "if",     "impl",    "in",       "let",
      "loop",     "macro", "match",  "mod",    "move",   "mut",     "override", "priv",
      "pub",      "ref",   "return", "self",   "static", "struct",  "super",    "trait",
      "true",     "try",   "type",   "typeof", "unsafe", "unsized", "use",      "virtual",
      "where",    "while", "yield"};
  return keywords.contains(name);
}

std::string identifier(std::string_view name) {
  if (name == "crate" || name == "self" || name == "super") return fmt::format("_{}", name);
  return fmt::format("{}{}", is_keyword(name) ? "r#" : "", name);
}

std::string camel_case(std::string_view name) {
  std::string result;
  for (std::string word : split(name, '_')) {
    word.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(word.front())));
    result += word;
  }
  return result;
}

std::string rust_string(std::string_view text) {
  std::string literal = "\"";
  while (!text.empty()) {
    const std::uint32_t point = take_code_point(text);
    if (point < ' ' || point > '~') {
      literal += fmt::format("\\u{{{:x}}}", point);
      continue;
    }
    if (point == '"' || point == '\\') literal += '\\';
    literal += static_cast<char>(point);
  }
  return literal + '"';
}

std::string prose(std::string_view text) {
  constexpr std::string_view kMarkup = "\\`*_[]<>&|~#$";
  std::string line;
  while (!text.empty()) {
    const std::string_view before = text;
    const std::uint32_t point = take_code_point(text);
    if (is_invisible(point)) {
      line += fmt::format("\\\\u{{{:x}}}", point);
      continue;
    }
    // rustdoc warns of a bare URL unless its colon is escaped.
    if (kMarkup.find(before.front()) != std::string_view::npos || before.starts_with("://")) {
      line += '\\';
    }
    line += before.substr(0, before.size() - text.size());
  }
  return line;
}

std::string commas(const std::vector<std::string>& parts) { return join(parts, ", "); }

std::string grouped(const std::vector<std::string>& parts) {
  return parts.size() == 1 ? parts.front() : fmt::format("({})", commas(parts));
}

std::string angled(const std::vector<std::string>& parts) {
  return parts.empty() ? "" : fmt::format("<{}>", commas(parts));
}

}  // namespace b17::backend_rust
