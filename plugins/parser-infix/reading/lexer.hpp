// Cuts infix text into tokens. After a lexical mistake it gives the token that was meant.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "b17/kit/mistakes.hpp"

namespace b17::infix {

using reading::Mistake;
using reading::Mistakes;
using reading::quote;
using reading::replacing;

enum class TokenKind : std::uint8_t {
  Name,
  RawName,  // `r#for`, which is never a word of the grammar
  Keyword,  // a reserved word
  Symbol,
  Integer,
  Character,
  String,
  Invalid,  // already reported
  End,
};

struct Token {
  TokenKind kind = TokenKind::End;
  bool starts_line = false;
  std::uint32_t indent = 0;  // the column of its line's first token
  Span span;
  std::string_view text;  // without `r#` or quotes

  bool is(std::string_view word) const {
    return text == word && is_one_of(kind, TokenKind::Name, TokenKind::Keyword, TokenKind::Symbol);
  }
  template <typename... Words>
  bool is_any(Words... words) const {
    return (is(words) || ...);
  }
  bool is_name() const { return is_one_of(kind, TokenKind::Name, TokenKind::RawName); }
  bool opens() const { return is_any("(", "[", "{"); }
  bool closes() const { return is_any(")", "]", "}"); }
};

class Lexer {
 public:
  // The text is valid UTF-8.
  Lexer(std::string_view text, Mistakes& mistakes);
  Token next();

 private:
  std::string_view rest() const { return text_.substr(at_); }
  Span ahead(std::size_t bytes) const;
  Span take(std::size_t bytes);
  Token token(TokenKind kind, std::size_t bytes);
  std::size_t word_length(std::size_t from) const;
  std::size_t line_length() const;

  void skip_blanks();
  std::size_t comment();
  // Each of these reports another language's text that is here, and gives its length.
  std::size_t foreign_comment();
  std::size_t attribute(char opener, char closer);
  std::size_t lifetimes_or_label();
  // The end of a `'word` that starts so far ahead and is no character; else `from`.
  std::size_t after_ticked_word(std::size_t from) const;

  Token read();
  Token read_word();
  Token read_quoted();
  std::optional<Token> read_curly_quoted();
  std::optional<Token> read_foreign_symbol();
  Token read_stray();

  std::string_view text_;
  Mistakes& mistakes_;
  std::size_t at_ = 0;
  Position position_;
  std::uint32_t last_line_ = 0;  // of the token before
  std::uint32_t indent_ = 1;
};

}  // namespace b17::infix
