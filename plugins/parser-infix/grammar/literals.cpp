// Integers, characters and strings, each given its canonical spelling.
#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <string>

#include "b17/support/integer.hpp"
#include "b17/support/unicode.hpp"
#include "b17/types.hpp"
#include "grammar/grammar.hpp"

namespace b17::infix {
namespace {

constexpr int kNoDigit = 16;

int digit_value(char c) {
  if (reading::is_digit(c)) return c - '0';
  if (c >= 'a' && c <= 'f') return c - 'a' + 10;
  return c >= 'A' && c <= 'F' ? c - 'A' + 10 : kNoDigit;
}

std::string in_decimal(std::string_view digits, int base) {
  if (base == 10) {
    return std::string(digits.substr(std::min(digits.find_first_not_of('0'), digits.size() - 1)));
  }
  // So many digits of any base fit a machine word.
  constexpr std::size_t kChunk = 15;
  Integer value;
  for (std::size_t at = 0; at < digits.size(); at += kChunk) {
    std::int64_t chunk = 0;
    std::int64_t scale = 1;
    for (const char c : digits.substr(at, kChunk)) {
      chunk = chunk * base + digit_value(c);
      scale *= base;
    }
    value = value * scale + chunk;
  }
  return value.str();
}

void report_suffix(Reader& in, const Span& span, std::string_view suffix) {
  std::string_view number = in.text(span).substr(0, span.end - span.begin - suffix.size());
  while (number.ends_with('_')) number.remove_suffix(1);
  const bool is_ours = IntegerFormat::parse(suffix).has_value();
  if (!is_ours && suffix != "usize" && suffix != "isize" && suffix != "int" && suffix != "nat") {
    return in.report({span, fmt::format("{} is not a number", quote(in.text(span))),
                      "an integer is written `1_000`, `0xff` or `0b101`"});
  }
  const std::string fix = is_ours ? fmt::format("({} as {})", number, suffix) : std::string(number);
  in.slip(span, "an integer takes no suffix",
          fmt::format("write {}; a literal takes the type that is expected of it", quote(fix)),
          fix);
}

std::string number_of(Reader& in, const Token& token, const Span& span) {
  std::string_view text = token.text;
  const int base = text.starts_with("0x") ? 16 : (text.starts_with("0b") ? 2 : 10);
  if (base != 10) text.remove_prefix(2);
  std::string digits;
  for (; !text.empty() && (text.front() == '_' || digit_value(text.front()) < base);
       text.remove_prefix(1)) {
    if (text.front() != '_') digits += text.front();
  }
  if (digits.empty() || !text.empty()) {
    report_suffix(in, span, digits.empty() ? token.text : text);
    return "0";
  }
  if (digits.size() <= reading::kMaxIntegerDigits) digits = in_decimal(digits, base);
  if (digits.size() > reading::kMaxIntegerDigits) {
    in.report({span,
               fmt::format("this integer has {} digits, over the limit of {}", digits.size(),
                           reading::kMaxIntegerDigits),
               "compute so large a number with a ghost fn"});
  }
  return digits;
}

std::string unescaped(Reader& in, const Token& token) {
  constexpr std::string_view kEscapes = "nrt0'\"\\";
  constexpr std::string_view kMeanings("\n\r\t\0'\"\\", kEscapes.size());
  const std::string_view text = token.text;
  std::string bytes;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view rest = text.substr(at + 1);
    if (text[at] != '\\' || rest.empty()) {
      bytes += text[at];
    } else if (const std::size_t escape = kEscapes.find(rest[0]); escape < kEscapes.size()) {
      bytes += kMeanings[escape];
      ++at;
    } else if (rest.size() > 2 && rest[0] == 'x' && digit_value(rest[1]) != kNoDigit &&
               digit_value(rest[2]) != kNoDigit) {
      bytes += static_cast<char>(digit_value(rest[1]) * 16 + digit_value(rest[2]));
      at += 3;
    } else {
      const std::string_view written = text.substr(at, 1 + first_character(rest)->bytes);
      in.report(
          {token.span, fmt::format("{} is not an escape", quote(written)),
           R"(the escapes are \n \r \t \0 \' \" \\ and \xFF; write any other character as itself)"});
      return "?";
    }
  }
  return bytes;
}

void report_single_quotes(Reader& in, const Token& token, std::string_view bytes) {
  in.slip(token.span, "single quotes hold exactly one character",
          R"(put a string in double quotes: "text")", string_literal(bytes));
}

std::string code_of(Reader& in, const Token& token) {
  const std::string bytes = unescaped(in, token);
  if (bytes.size() == 1) return std::to_string(static_cast<unsigned char>(bytes.front()));
  const auto character = first_character(token.text);
  if (character && character->bytes == token.text.size()) {
    return std::to_string(static_cast<std::uint32_t>(character->code));
  }
  report_single_quotes(in, token, bytes);
  return "0";
}

}  // namespace

Node integer(Reader& in) {
  const Span start = in.peek().span;
  const bool is_negative = in.accept("-");
  if (!is_one_of(in.peek().kind, TokenKind::Integer, TokenKind::Character))
    in.expected("an integer");
  const Token& token = in.next();
  const Span span = in.since(start);
  const std::string digits =
      token.kind == TokenKind::Integer ? number_of(in, token, span) : code_of(in, token);
  return in.atom(Kind::Integer, span, is_negative && digits != "0" ? "-" + digits : digits);
}

Node string(Reader& in, std::string_view what) {
  if (!is_one_of(in.peek().kind, TokenKind::String, TokenKind::Character)) in.expected(what);
  const Token& token = in.next();
  const std::string bytes = unescaped(in, token);
  if (token.kind == TokenKind::Character) report_single_quotes(in, token, bytes);
  return in.atom(Kind::String, token.span, string_literal(bytes));
}

}  // namespace b17::infix
