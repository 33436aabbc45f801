#include "reading/lexer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>

#include "b17/kit/scanner.hpp"
#include "b17/terms.hpp"
#include "reading/characters.hpp"

namespace b17::parser {
namespace {

struct CommentStyle {
  std::string_view opener;
  std::string_view closer;  // empty for the end of the line
};
constexpr auto kCommentStyles = std::to_array<CommentStyle>(
    {{";", ""}, {"//", ""}, {"/*", "*/"}, {"#|", "|#"}, {"#", ""}, {"-- ", ""}});

constexpr auto kOddQuotes = std::to_array<std::string_view>({"“", "”", "„", "‘", "’", "'"});

constexpr bool is_plain(char c) { return c > ' ' && c < '\x7F'; }

bool starts_odd_space(std::string_view rest) {
  return is_lead(rest.front()) && !reading::odd_space_name(first_character(rest)->code).empty();
}

std::size_t odd_quote_length(std::string_view text) {
  for (const std::string_view mark : kOddQuotes) {
    if (text.starts_with(mark)) return mark.size();
  }
  return 0;
}

std::size_t quote_length(std::string_view text) {
  return text.starts_with('"') ? 1 : odd_quote_length(text);
}

// Whether the text after a backslash starts with an escape.
bool starts_escape(std::string_view text, Subset subset) {
  if (text.starts_with('\\') || text.starts_with('"')) return true;
  if (subset != Subset::Two) return false;
  if (text.starts_with('x')) return text.find_first_not_of("0123456789abcdefABCDEF", 1) > 2;
  return text.find_first_of("nrt0'") == 0;
}

// Between straight quotes. The frozen subsets have no escape for a control character.
std::string requoted(std::string_view content) {
  std::string text = "\"";
  for (const char c : content) {
    if (c == '"' || c == '\\') text += '\\';
    text += c;
  }
  return text + '"';
}

bool is_line_end(char c) { return c == '\n' || c == '\r'; }

}  // namespace

Lexer::Lexer(std::string_view text, Mistakes& mistakes, Subset subset)
    : text_(text), mistakes_(mistakes), subset_(subset) {
  if (text_.starts_with(kByteOrderMark)) at_ = kByteOrderMark.size();
}

Span Lexer::span_ahead(std::size_t bytes) const {
  return {static_cast<std::uint32_t>(at_), static_cast<std::uint32_t>(at_ + bytes), position_};
}

Span Lexer::take(std::size_t bytes) {
  const Span span = span_ahead(bytes);
  for (; at_ < span.end; ++at_) {
    if (text_[at_] == '\n') {
      position_ = {position_.line + 1, 1};
    } else if (is_lead(text_[at_])) {
      ++position_.column;
    }
  }
  return span;
}

Token Lexer::next() {
  const std::size_t previous_end = at_;
  skip_blanks();
  if (at_ == text_.size()) return {TokenKind::End, span_ahead(0)};
  const bool touches = needs_separator_ && at_ == previous_end;
  const Token token = read_token();
  if (touches && token.kind != TokenKind::Close && token.kind != TokenKind::Failed) {
    const Span gap{token.span.begin, token.span.begin, token.span.position};
    mistakes_.add_habit("separator", gap, " ", [&] {
      return Mistake{token.span, "a space is missing before this token",
                     "separate siblings even at a parenthesis: `(a (b))`, not `(a(b))`"};
    });
  }
  needs_separator_ = token.kind != TokenKind::Open;
  return token;
}

void Lexer::skip_blanks() {
  while (at_ < text_.size()) {
    const char c = text_[at_];
    if (c == ' ') {
      // Indentation is common enough to pass in one step.
      const std::size_t spaces = std::min(text_.find_first_not_of(' ', at_), text_.size()) - at_;
      at_ += spaces;
      position_.column += static_cast<std::uint32_t>(spaces);
    } else if (is_separator(c)) {
      take(1);
    } else if (c == '(' || c == ')' || is_lower(c) ||
               !(skip_comment() || skip_colour_code() || skip_odd_space())) {
      return;
    }
  }
}

bool Lexer::skip_comment() {
  const auto* style = std::ranges::find_if(kCommentStyles, [&](const CommentStyle& candidate) {
    return rest().starts_with(candidate.opener);
  });
  if (style == kCommentStyles.end()) return false;
  const std::size_t end = style->closer.empty() ? rest().find_first_of("\r\n")
                                                : rest().find(style->closer, style->opener.size());
  const Span span =
      take(std::min(end, rest().size() - style->closer.size()) + style->closer.size());
  mistakes_.add_habit("comment", span, "", [&] {
    return Mistake{
        span,
        fmt::format("{} starts a comment, but Babel-17 has no comments", quote(style->opener)),
        "delete it; prose belongs in the strings of the header"};
  });
  return true;
}

bool Lexer::skip_colour_code() {
  const Span span = take(reading::report_colour_code(rest(), span_ahead(0), mistakes_));
  return span.end != span.begin;
}

bool Lexer::skip_odd_space() {
  const Span span = take(reading::report_odd_space(rest(), span_ahead(0), mistakes_));
  return span.end != span.begin;
}

Token Lexer::read_token() {
  const char c = text_[at_];
  // Half of all tokens are these, so they take the short way.
  if (c == '(') return {TokenKind::Open, take(1)};
  if (c == ')') return {TokenKind::Close, take(1)};
  if (!is_lower(c) && odd_quote_length(rest()) > 0) {
    if (const auto token = read_oddly_quoted()) return *token;
    mistakes_.add({take(odd_quote_length(rest())), "this quote mark opens no string",
                   "a string stands between straight double quotes, and nothing else is quoted"});
    return {TokenKind::Failed, {}};
  }
  // A comment or an odd space is reported by itself, even where it touches a symbol.
  const Lexeme lexeme = scan_token(text_, at_, [](std::string_view tail) {
    return is_plain(tail.front()) ? tail.front() == ';' : starts_odd_space(tail);
  });
  const std::size_t length = lexeme.end - lexeme.begin;
  switch (lexeme.shape) {
    case Lexeme::Shape::String:
      check_string_content(span_ahead(length));
      return {TokenKind::String, take(length)};
    case Lexeme::Shape::UnclosedString:
      return read_unclosed_string();
    case Lexeme::Shape::Symbol:
      return read_symbol(length);
    case Lexeme::Shape::Open:
    case Lexeme::Shape::Close:
    case Lexeme::Shape::End:
      break;
  }
  return {TokenKind::End, span_ahead(0)};
}

Token Lexer::read_symbol(std::size_t length) {
  const std::string_view text = rest();
  const Span span = take(length);
  const std::size_t digits = length - (text.starts_with('-') ? 1 : 0);
  if (digits > kMaxIntegerDigits && is_integer(text.substr(0, length))) {
    mistakes_.add(
        {span,
         fmt::format("this integer has {} digits, over the limit of {}", digits, kMaxIntegerDigits),
         "compute so large a number with a ghost-fn"});
  }
  return {TokenKind::Symbol, span};
}

Token Lexer::read_unclosed_string() {
  if (const auto token = read_oddly_quoted()) return *token;
  mistakes_.add({span_ahead(1), "this string is not closed on its line",
                 R"(end it with `"`: a string holds no line break, and a quote inside is `\"`)"});
  return {TokenKind::Failed, {}};
}

// The grammar has a string only at the end of a list, which tells a quote from an apostrophe.
std::optional<Token> Lexer::read_oddly_quoted() {
  const std::string_view text = rest();
  const std::size_t opener = quote_length(text);
  for (std::size_t at = opener; at < text.size() && !is_line_end(text[at]); ++at) {
    const std::string_view tail = text.substr(at);
    const std::size_t closer = text.front() == '"' ? odd_quote_length(tail) : quote_length(tail);
    if (closer == 0 || !tail.substr(closer).starts_with(')')) continue;
    const Span span = take(at + closer);
    const std::string_view style = text.front() == '\'' ? "single" : "curly";
    mistakes_.add_habit(style, span, requoted(text.substr(opener, at - opener)), [&] {
      return Mistake{span, fmt::format("this string is in {} quotes", style),
                     R"(use straight double quotes: "text")"};
    });
    return Token{TokenKind::String, span};
  }
  return std::nullopt;
}

void Lexer::check_string_content(const Span& span) {
  Position position = span.position;
  for (std::uint32_t at = span.begin; at < span.end; ++at) {
    const auto byte = static_cast<unsigned char>(text_[at]);
    const Span here{at, at + 1, position};
    if (is_lead(text_[at])) ++position.column;
    if (is_control(byte)) {
      mistakes_.add_habit("control in a string", here, " ", [&] {
        const std::string name = byte == '\t' ? "a tab" : "a control character";
        return Mistake{here,
                       fmt::format("a string can't hold {} ({})", name, code_point_name(byte)),
                       "replace it with a space"};
      });
    } else if (byte == '\\' && starts_escape(text_.substr(at + 1, 4), subset_)) {
      ++at;
      ++position.column;
    } else if (byte == '\\') {
      mistakes_.add_habit("escape", here, R"(\\)", [&] {
        const std::size_t length = 1 + first_character(text_.substr(at + 1))->bytes;
        return Mistake{
            here, fmt::format("{} is not an escape", quote(text_.substr(at, length))),
            subset_ == Subset::Two
                ? R"(the escapes are `\n \r \t \0 \' \" \\` and `\xHH`)"
                : R"(the only escapes are `\"` and `\\`; write any other character as itself)"};
      });
    }
  }
}

}  // namespace b17::parser
