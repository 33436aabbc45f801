// Text to tokens. It reads past comments, odd spaces and odd quotes, reporting each habit once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "b17/source.hpp"
#include "recovery/mistakes.hpp"

namespace b17::parser {

enum class TokenKind : std::uint8_t {
  Open,
  Close,
  String,
  Symbol,  // any other atom, well spelled or not: the grammar judges it
  End,
  Failed,  // after a mistake that hides where the next token starts
};

struct Token {
  TokenKind kind = TokenKind::End;
  Span span;
};

class Lexer {
 public:
  // The text has passed `screen`.
  Lexer(std::string_view text, Mistakes& mistakes, Subset subset = Subset::Two);
  Token next();

 private:
  std::string_view rest() const { return text_.substr(at_); }
  Span span_ahead(std::size_t bytes) const;
  Span take(std::size_t bytes);

  void skip_blanks();
  bool skip_comment();
  bool skip_colour_code();
  bool skip_odd_space();
  Token read_token();
  Token read_symbol(std::size_t length);
  Token read_unclosed_string();
  std::optional<Token> read_oddly_quoted();
  void check_string_content(const Span& span);

  std::string_view text_;
  Mistakes& mistakes_;
  Subset subset_;
  std::size_t at_ = 0;
  Position position_;
  bool needs_separator_ = false;
};

}  // namespace b17::parser
