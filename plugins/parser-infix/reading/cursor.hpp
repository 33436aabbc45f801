// A place in the tokens, and the ways to say what is wrong there.
#pragma once

#include <cstddef>
#include <deque>
#include <exception>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "reading/lexer.hpp"

namespace b17::infix {

// Thrown once a mistake is reported, to leave the statement or the item that holds it.
struct Abandoned : std::exception {};

inline Span before(const Span& span) { return {span.begin, span.begin, span.position}; }
inline Splice inserting_after(const Span& span, std::string text) {
  return {span.end, span.end, std::move(text)};
}
inline Span through(const Span& first, const Span& last) {
  return {first.begin, last.end, first.position};
}

class Cursor {
 public:
  Cursor(std::string_view text, Mistakes& mistakes)
      : text_(text), mistakes_(mistakes), lexer_(text, mistakes) {}

  // References to tokens last as long as the cursor.
  const Token& peek(std::size_t ahead = 0);
  const Token& next();
  bool at(std::string_view word) { return peek().is(word); }
  bool at_end() { return peek().kind == TokenKind::End; }
  bool accept(std::string_view word);
  // `where` goes on from "expected `word`".
  const Token& expect(std::string_view word, std::string_view where);
  const Token& expect_name(std::string_view what);
  // The bracket that closes `opener`. `also` is what else could have come.
  void close(const Token& opener, std::string_view also);
  // Takes one `>`, even from the start of `>>` or `>=`.
  bool accept_closing_angle();
  // Has a token that was peeked at read as another. The text must outlive the cursor.
  void respell(std::size_t ahead, std::string_view text) { tokens_[at_ + ahead].text = text; }
  // Goes on as if a missing `;` were there, where the next token can't continue the text before.
  void expect_semicolon(std::string_view after);
  // Passes the bracket here and all that it holds.
  void skip_brackets();
  // How far ahead the bracket lies that closes the one `opener` ahead, if it is within sight.
  std::optional<std::size_t> closer_of(std::size_t opener) { return closer_around(opener + 1); }
  // The same for the innermost bracket that is open so far ahead.
  std::optional<std::size_t> closer_around(std::size_t ahead);

  std::size_t index() const { return at_; }
  const Token& taken(std::size_t index) const { return tokens_[index]; }
  void rewind(std::size_t index) { at_ = index; }

  // From `start` to the end of the last token taken.
  Span since(const Span& start) const;
  // The empty span after the last token taken.
  Span gap() const { return gap_; }
  std::string_view text(const Span& span) const {
    return text_.substr(span.begin, span.end - span.begin);
  }

  // One splice that does the work of several, which are in order and don't overlap.
  Splice merged(const std::vector<Splice>& splices) const { return reading::merge(text_, splices); }

  // Reports a mistake, after which reading goes on.
  void report(Mistake mistake);
  // The same, for one that is mended by putting `fix` in the place of `span`.
  void slip(const Span& span, std::string message, std::string help, std::string fix);
  // These report a mistake and throw Abandoned.
  [[noreturn]] void fail(Mistake mistake);
  [[noreturn]] void expected(std::string_view what, std::string help = {});
  // Reports that the input is past a limit. Nothing more is read.
  [[noreturn]] void refuse(Mistake mistake);
  bool is_stopped() const { return refused_ || mistakes_.full(); }

 private:
  Mistake unexpected(std::string_view what, std::string help);

  std::string_view text_;
  Mistakes& mistakes_;
  Lexer lexer_;
  std::deque<Token> tokens_;
  std::size_t at_ = 0;
  Span gap_;
  bool refused_ = false;
  std::optional<std::size_t> failed_at_;
};

}  // namespace b17::infix
