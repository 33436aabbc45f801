#include "emit/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <set>

#include "b17/support/text.hpp"
#include "b17/support/unicode.hpp"

namespace b17::backend_rust {
namespace {

constexpr std::size_t kIndent = 4;

// A byte that is not UTF-8 counts as U+FFFD.
Character take_character(std::string_view& text) {
  const Character taken = first_character(text).value_or(Character{0xfffd, 1});
  text.remove_prefix(taken.bytes);
  return taken;
}

std::string escaped_byte(char byte, char quote) {
  if (byte == quote || byte == '\\') return {'\\', byte};
  if (byte == '\n') return "\\n";
  if (byte >= ' ' && byte <= '~') return {byte};
  return fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
}

// Controls, line separators, and the marks that change the direction of text.
bool is_invisible(std::uint32_t point) {
  if (point < ' ') return point != '\t';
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
  static const std::set<std::string_view> never_raw = {"crate", "self", "super", "Self",
                                                       "Some",  "None", "Ok",    "Err"};
  if (name.starts_with('_') || never_raw.contains(name)) return fmt::format("_{}", name);
  return fmt::format("{}{}", is_keyword(name) ? "r#" : "", name);
}

std::string camel_case(std::string_view name) {
  std::string result;
  for (std::string word : split(name, '_')) {
    word.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(word.front())));
    result += word;
  }
  const bool starts_well =
      !result.empty() && std::isalpha(static_cast<unsigned char>(result[0])) != 0;
  return starts_well ? result : "N" + result;
}

std::string upper_case(std::string_view name) {
  std::string result;
  for (const unsigned char each : name) result += static_cast<char>(std::toupper(each));
  return result;
}

std::string claim(std::string name, std::set<std::string>& taken) {
  while (!taken.insert(name).second) name += '_';
  return name;
}

std::string rust_string(std::string_view text) {
  std::string literal = "\"";
  while (!text.empty()) {
    const std::uint32_t point = take_character(text).code;
    if (point < ' ' || point > '~') {
      literal += fmt::format("\\u{{{:x}}}", point);
      continue;
    }
    if (point == '"' || point == '\\') literal += '\\';
    literal += static_cast<char>(point);
  }
  return literal + '"';
}

std::string byte_string(std::string_view bytes) {
  std::string literal = "b\"";
  for (const char byte : bytes) literal += escaped_byte(byte, '"');
  return literal + '"';
}

std::string byte_literal(char byte) { return fmt::format("b'{}'", escaped_byte(byte, '\'')); }

std::string code_span(std::string_view code) {
  const bool is_plain = std::ranges::all_of(
      code, [](char each) { return each >= ' ' && each <= '~' && each != '`'; });
  return is_plain ? fmt::format("`{}`", code) : prose(code);
}

std::string prose(std::string_view text) {
  constexpr std::string_view kMarkup = "\\`*_[]<>&|~#$";
  std::string line;
  while (!text.empty()) {
    const std::string_view before = text;
    const std::uint32_t point = take_character(text).code;
    if (is_invisible(point) || !first_character(before)) {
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
