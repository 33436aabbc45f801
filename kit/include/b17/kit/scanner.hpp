// Where the tokens of Babel-17 text begin and end. It judges no spelling and never fails, so it
// also serves tools that work on text that may not parse.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "b17/support/unicode.hpp"

namespace b17 {

constexpr bool is_separator(char c) { return c == ' ' || c == '\n' || c == '\t' || c == '\r'; }

// The bytes [begin, end) of a text.
struct Lexeme {
  enum class Shape : std::uint8_t {
    Open,
    Close,
    String,
    UnclosedString,  // it runs to the end of its line
    Symbol,          // any other atom
    End,
  };

  Shape shape = Shape::End;
  std::size_t begin = 0;
  std::size_t end = 0;
};

// The string whose opening quote is at `begin`.
constexpr Lexeme scan_string(std::string_view text, std::size_t begin) {
  std::size_t at = begin + 1;
  for (; at < text.size() && text[at] != '\n'; ++at) {
    if (text[at] == '"') return {Lexeme::Shape::String, begin, at + 1};
    if (text.substr(at, 2) == R"(\\)" || text.substr(at, 2) == R"(\")") ++at;
  }
  return {Lexeme::Shape::UnclosedString, begin, at};
}

// The token that starts at `begin`, where there is no separator. A symbol also ends where
// `also_ends(rest of the text)` says so, which lets a parser point at a comment that touches one.
template <typename Ends>
constexpr Lexeme scan_token(std::string_view text, std::size_t begin, Ends also_ends) {
  if (begin == text.size()) return {Lexeme::Shape::End, begin, begin};
  if (text[begin] == '(') return {Lexeme::Shape::Open, begin, begin + 1};
  if (text[begin] == ')') return {Lexeme::Shape::Close, begin, begin + 1};
  if (text[begin] == '"') return scan_string(text, begin);
  std::size_t at = begin + 1;
  for (; at < text.size(); ++at) {
    const char c = text[at];
    if (is_separator(c) || c == '(' || c == ')' || c == '"' || also_ends(text.substr(at))) break;
  }
  return {Lexeme::Shape::Symbol, begin, at};
}

// The tokens of a whole text, after any byte order mark.
class Scanner {
 public:
  constexpr explicit Scanner(std::string_view text)
      : text_(text), at_(text.size() - without_byte_order_mark(text).size()) {}

  constexpr Lexeme next() {
    while (at_ < text_.size() && is_separator(text_[at_])) ++at_;
    const Lexeme lexeme = scan_token(text_, at_, [](std::string_view) { return false; });
    at_ = lexeme.end;
    return lexeme;
  }

 private:
  std::string_view text_;
  std::size_t at_;
};

}  // namespace b17
