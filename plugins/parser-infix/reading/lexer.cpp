#include "reading/lexer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>

#include "b17/kit/infix_keywords.hpp"
#include "b17/kit/scanner.hpp"
#include "b17/support/text.hpp"

namespace b17::infix {
namespace {

using reading::is_ascii;
using reading::is_digit;

constexpr std::size_t kNowhere = std::string_view::npos;

// Longest first.
constexpr auto kLongSymbols = std::to_array<std::string_view>(
    {"<==>", "==>", "<==", "<<=", ">>=", "..=", "+%=", "-%=", "*%=", "==", "!=", "<=",
     ">=",   "&&",  "||",  "<<",  ">>",  "++",  "+%",  "-%",  "*%",  "+=", "-=", "*=",
     "/=",   "%=",  "&=",  "|=",  "^=",  "->",  "=>",  "::",  ":=",  ".."});
constexpr std::string_view kLoneSymbols = "()[]{},;~?@";
constexpr std::string_view kLeadingSymbols = "<>=!&|+-*/%^:.";

struct ForeignSymbol {
  std::string_view theirs;
  std::string_view ours;
};
constexpr auto kForeignSymbols = std::to_array<ForeignSymbol>(
    {{"===", "=="}, {"!==", "!="},   {"=~=", "=="},   {"=~~=", "=="}, {"<=>", "<==>"}, {"≤", "<="},
     {"≥", ">="},   {"≠", "!="},     {"∧", "&&"},     {"∨", "||"},    {"¬", "!"},      {"⇒", "==>"},
     {"⟹", "==>"},  {"⇔", "<==>"},   {"⟺", "<==>"},   {"→", "->"},    {"−", "-"},      {"–", "-"},
     {"×", "*"},    {"∀", "forall"}, {"∃", "exists"}, {"∈", "in"}});

constexpr bool is_letter(char c) {
  return reading::is_lower(c) || reading::is_upper(c) || c == '_';
}
constexpr bool is_word_part(char c) { return is_letter(c) || is_digit(c); }

// The comment as `//` lines.
std::string as_line_comments(std::string_view inside, std::uint32_t column) {
  std::vector<std::string> lines;
  for (const std::string& line : split(inside, '\n')) {
    std::string_view words = trim(line);
    words = trim(words.substr(std::min(words.find_first_not_of('*'), words.size())));
    if (!words.empty()) lines.push_back(fmt::format("// {}", words));
  }
  constexpr std::uint32_t kDeepestIndent = 40;
  return join(lines, "\n" + std::string(std::min(column - 1, kDeepestIndent), ' '));
}

}  // namespace

Lexer::Lexer(std::string_view text, Mistakes& mistakes)
    : text_(text), mistakes_(mistakes), at_(text.size() - without_byte_order_mark(text).size()) {}

Span Lexer::ahead(std::size_t bytes) const {
  return {static_cast<std::uint32_t>(at_), static_cast<std::uint32_t>(at_ + bytes), position_};
}

Span Lexer::take(std::size_t bytes) {
  const Span span = ahead(bytes);
  for (; at_ < span.end; ++at_) {
    if (text_[at_] == '\n') {
      position_ = {position_.line + 1, 1};
    } else if (is_lead(text_[at_])) {
      ++position_.column;
    }
  }
  return span;
}

Token Lexer::token(TokenKind kind, std::size_t bytes) {
  const std::string_view text = rest().substr(0, bytes);
  return {.kind = kind, .span = take(bytes), .text = text};
}

std::size_t Lexer::word_length(std::size_t from) const {
  while (at_ + from < text_.size() && is_word_part(text_[at_ + from])) ++from;
  return from;
}

std::size_t Lexer::line_length() const {
  const std::string_view line = rest().substr(0, rest().find('\n'));
  return line.size() - (line.ends_with('\r') ? 1 : 0);
}

Token Lexer::next() {
  skip_blanks();
  Token next = at_ == text_.size() || mistakes_.full() ? token(TokenKind::End, 0) : read();
  next.starts_line = next.span.position.line != last_line_;
  if (next.starts_line) indent_ = next.span.position.column;
  next.indent = indent_;
  last_line_ = next.span.position.line;
  return next;
}

void Lexer::skip_blanks() {
  while (at_ < text_.size() && !mistakes_.full()) {
    const char c = text_[at_];
    std::size_t length = 0;
    if (is_separator(c)) {
      length = std::min(rest().find_first_not_of(" \t\r\n"), rest().size());
    } else if (c == '/' || c == '#') {
      length = rest().starts_with("//") ? comment() : foreign_comment();
    } else if (c == '{' && rest().starts_with("{:")) {
      length = attribute('{', '}');
    } else if (c == '<' || c == '\'') {
      length = lifetimes_or_label();
    } else if (c <= ' ' || c > '~') {
      length = reading::report_colour_code(rest(), ahead(0), mistakes_);
      if (length == 0) length = reading::report_odd_space(rest(), ahead(0), mistakes_);
    }
    if (length == 0) return;
    take(length);
  }
}

// An editor shows what follows a lone CR as a new line, so it must not pass as more of the comment.
std::size_t Lexer::comment() {
  const std::string_view text = rest();
  const std::size_t length = std::min(text.find_first_of("\r\n"), text.size());
  const std::size_t after = text.find_first_not_of('\r', length);
  if (after == kNowhere || text[after] == '\n') return length;
  const Span span = ahead(after);
  mistakes_.add_habit("lone CR", span, fmt::format("{}\n", text.substr(0, length)), [&] {
    return Mistake{ahead(length), "this comment ends in a CR with no LF",
                   "save the file with LF or CRLF line ends"};
  });
  return after;
}

std::size_t Lexer::foreign_comment() {
  const std::string_view text = rest();
  if (text.starts_with("/*")) {
    const std::size_t close = std::min(text.find("*/", 2), text.size());
    const Span span = ahead(std::min(close + 2, text.size()));
    const std::size_t after = text.find_first_not_of(" \t\r", span.end - span.begin);
    Mistake mistake{span, "there are no `/* */` comments", "start each line of it with `//`"};
    if (close < text.size()) {
      const bool ends_line = after == kNowhere || text[after] == '\n';
      mistake.suggestions = {replacing(
          span, ends_line ? as_line_comments(text.substr(2, close - 2), position_.column) : " ")};
    }
    mistakes_.add(std::move(mistake));
    return span.end - span.begin;
  }
  if (text.front() != '#') return 0;
  if (text.starts_with("#[") || text.starts_with("#![")) return attribute('[', ']');
  mistakes_.add({ahead(1), "`#` starts no comment", "write `//`", {replacing(ahead(1), "//")}});
  return line_length();
}

std::size_t Lexer::attribute(char opener, char closer) {
  const std::string_view line = rest().substr(0, line_length());
  std::size_t length = line.find(opener) + 1;
  for (int open = 1; open > 0 && length < line.size(); ++length) {
    open += static_cast<int>(line[length] == opener) - static_cast<int>(line[length] == closer);
  }
  mistakes_.add(
      {ahead(length),
       "there are no attributes",
       "delete it: any value can be compared, hashed and cloned, and triggers are inferred",
       {replacing(ahead(length), "")}});
  return length;
}

std::size_t Lexer::after_ticked_word(std::size_t from) const {
  const std::string_view text = rest().substr(from);
  if (text.size() < 2 || text[0] != '\'' || !is_letter(text[1])) return from;
  const std::size_t end = word_length(from + 1);
  return rest().substr(end).starts_with('\'') ? from : end;
}

std::size_t Lexer::lifetimes_or_label() {
  const std::string_view text = rest();
  const std::string_view earlier = text_.substr(0, at_);
  const std::size_t first = text.front() == '<' ? 1 : 0;
  std::size_t length = after_ticked_word(first);
  if (length == first) return 0;
  if (first == 0 && !earlier.ends_with('<') && !earlier.ends_with('&')) {
    const bool opens = text.substr(length).starts_with(": ");
    if (!opens && !earlier.ends_with("break ") && !earlier.ends_with("continue ")) return 0;
    mistakes_.add({ahead(length), "a loop has no label",
                   "leave an outer loop with `return`, or with a flag that its condition reads"});
    return length + (opens ? 1 : 0);
  }
  for (std::size_t last = 0; last != length; length = after_ticked_word(last)) {
    last = std::min(text.find_first_not_of(", ", length), text.size());
  }
  // The `<` stays if types follow the lifetimes.
  if (first == 1 && !text.substr(length++).starts_with('>')) return 0;
  mistakes_.add({ahead(length),
                 "there are no lifetimes",
                 "delete it: a borrow is a parameter, and is never stored or returned",
                 {replacing(ahead(length), "")}});
  return length;
}

Token Lexer::read() {
  const char c = text_[at_];
  // `a &&&b` is a conjunction with a borrow, so Verus's operators count only before a space.
  if (rest().starts_with("&&& ") || rest().starts_with("||| ")) return token(TokenKind::Symbol, 3);
  if (is_letter(c)) return read_word();
  if (is_digit(c)) return token(TokenKind::Integer, word_length(0));
  if (c == '"' || c == '\'') return read_quoted();
  if (kLoneSymbols.find(c) != kNowhere) return token(TokenKind::Symbol, 1);
  if (const auto foreign = read_foreign_symbol()) return *foreign;
  if (kLeadingSymbols.find(c) == kNowhere) {
    const auto quoted = read_curly_quoted();
    return quoted ? *quoted : read_stray();
  }
  for (const std::string_view symbol : kLongSymbols) {
    if (symbol.front() == c && rest().starts_with(symbol)) {
      return token(TokenKind::Symbol, symbol.size());
    }
  }
  return token(TokenKind::Symbol, 1);
}

Token Lexer::read_word() {
  const std::string_view text = rest();
  if (text.starts_with("r#") && text.size() > 2 && is_letter(text[2])) {
    Token raw = token(TokenKind::RawName, word_length(2));
    raw.text.remove_prefix(2);
    return raw;
  }
  if (text.starts_with("b'") || text.starts_with("b\"")) {
    const Span prefix = take(1);
    mistakes_.add({prefix,
                   "a literal takes no `b` prefix",
                   "delete it: text is bytes already",
                   {replacing(prefix, "")}});
    return read_quoted();
  }
  if (text.starts_with("as%")) return token(TokenKind::Symbol, 3);
  const std::size_t length = word_length(0);
  const bool reserved = std::ranges::binary_search(kInfixKeywords, text.substr(0, length));
  return token(reserved ? TokenKind::Keyword : TokenKind::Name, length);
}

Token Lexer::read_quoted() {
  const std::string_view text = rest();
  const char mark = text.front();
  std::size_t at = 1;
  for (; at < text.size() && text[at] != '\n' && text[at] != mark; ++at) {
    if (text[at] == '\\' && at + 1 < text.size() && text[at + 1] != '\n') ++at;
  }
  if (at < text.size() && text[at] == mark) {
    Token quoted = token(mark == '"' ? TokenKind::String : TokenKind::Character, at + 1);
    quoted.text = text.substr(1, at - 1);
    return quoted;
  }
  if (mark == '\'') {
    mistakes_.add({ahead(1), "this `'` opens no character",
                   "a character is written `'a'`; there are no lifetimes, labels or primed names"});
    return token(TokenKind::Invalid, 1);
  }
  if (const auto quoted = read_curly_quoted()) return *quoted;
  mistakes_.add({ahead(1), "this string is not closed on its line",
                 R"(end it with `"`; inside, a line break is `\n` and a quote is `\"`)"});
  // The brackets that end the line were probably meant to follow it.
  return token(TokenKind::Invalid, text.substr(0, line_length()).find_last_not_of(" ;)]}") + 1);
}

std::optional<Token> Lexer::read_curly_quoted() {
  const std::string_view text = rest();
  const bool single = text.starts_with("‘") || text.starts_with("’");
  const auto mark_length = [single](std::string_view tail) -> std::size_t {
    if (tail.starts_with(single ? '\'' : '"')) return 1;
    const bool curly =
        single ? tail.starts_with("‘") || tail.starts_with("’")
               : tail.starts_with("“") || tail.starts_with("”") || tail.starts_with("„");
    return curly ? std::string_view("“").size() : 0;
  };
  const std::size_t opener = mark_length(text);
  for (std::size_t at = opener; opener > 0 && at < text.size() && text[at] != '\n'; ++at) {
    const std::size_t closer = mark_length(text.substr(at));
    if (text[at] == '\\') ++at;
    if (closer == 0) continue;
    Token quoted = token(single ? TokenKind::Character : TokenKind::String, at + closer);
    quoted.text = text.substr(opener, at - opener);
    const std::string straight = fmt::format("{0}{1}{0}", single ? '\'' : '"', quoted.text);
    mistakes_.add_habit("curly", quoted.span, straight, [&] {
      return Mistake{quoted.span, "this literal is in curly quotes",
                     R"(use straight quotes: "text", 'c')"};
    });
    return quoted;
  }
  return std::nullopt;
}

std::optional<Token> Lexer::read_foreign_symbol() {
  const std::string_view text = rest();
  for (const auto& [theirs, ours] : kForeignSymbols) {
    if (theirs.front() != text.front() || !text.starts_with(theirs)) continue;
    const bool is_word = is_letter(ours.front());
    Token symbol = token(is_word ? TokenKind::Keyword : TokenKind::Symbol, theirs.size());
    mistakes_.add(
        {symbol.span,
         fmt::format("{} is not an operator", quote(symbol.text)),
         fmt::format("write `{}`", ours),
         {replacing(symbol.span, is_word ? fmt::format(" {} ", ours) : std::string(ours))}});
    symbol.text = ours;
    return symbol;
  }
  return std::nullopt;
}

Token Lexer::read_stray() {
  const Character character = *first_character(rest());
  // A word in another script is one mistake.
  std::size_t length = character.bytes;
  while (!is_ascii(text_[at_]) && length < rest().size() &&
         (!is_ascii(rest()[length]) || is_word_part(rest()[length]))) {
    ++length;
  }
  mistakes_.add(
      {ahead(character.bytes),
       fmt::format("{} ({}) is not part of the notation", quote(rest().substr(0, character.bytes)),
                   reading::code_point_name(character.code)),
       "a name is ASCII letters, digits and `_`; other text goes in a string or a comment"});
  return token(TokenKind::Invalid, length);
}

}  // namespace b17::infix
