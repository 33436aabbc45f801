#include "reading/cursor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <utility>

#include "b17/support/unicode.hpp"

namespace b17::infix {
namespace {

// Looking ahead without end would make some inputs take quadratic time.
constexpr std::size_t kFarthestSight = 4096;

std::string_view closer_for(const Token& opener) {
  if (opener.is("(")) return ")";
  return opener.is("[") ? "]" : "}";
}

}  // namespace

const Token& Cursor::peek(std::size_t ahead) {
  while (tokens_.size() <= at_ + ahead) {
    if (!tokens_.empty() && tokens_.back().kind == TokenKind::End) return tokens_.back();
    tokens_.push_back(lexer_.next());
  }
  return tokens_[at_ + ahead];
}

const Token& Cursor::next() {
  const Token& token = peek();
  if (token.kind == TokenKind::End) return token;
  ++at_;
  gap_ = {token.span.end, token.span.end, token.span.position};
  gap_.position.column += static_cast<std::uint32_t>(width_of(text(token.span)));
  return token;
}

bool Cursor::accept(std::string_view word) {
  if (!at(word)) return false;
  next();
  return true;
}

const Token& Cursor::expect(std::string_view word, std::string_view where) {
  if (!at(word)) expected(fmt::format("`{}` {}", word, where));
  return next();
}

const Token& Cursor::expect_name(std::string_view what) {
  const Token& token = peek();
  if (token.is_name()) return next();
  if (token.kind != TokenKind::Keyword) expected(what);
  expected(what,
           fmt::format("`{0}` is reserved: choose another name, or write `r#{0}`", token.text));
}

void Cursor::close(const Token& opener, std::string_view also) {
  const std::string_view closer = closer_for(opener);
  if (accept(closer)) return;
  Mistake mistake = unexpected(fmt::format("{} or `{}`", also, closer),
                               fmt::format("the `{}` at {}:{} is still open", opener.text,
                                           opener.span.position.line, opener.span.position.column));
  if (peek().is_any(";", "{", "->") || peek().starts_line) {
    mistake.suggestions.push_back(replacing(gap(), std::string(closer)));
  } else if (peek().closes()) {
    mistake.suggestions = {replacing(gap(), std::string(closer)),
                           replacing(peek().span, std::string(closer))};
  }
  if (peek().is_name() && also == "`,`") mistake.suggestions.push_back(replacing(gap(), ","));
  fail(std::move(mistake));
}

bool Cursor::accept_closing_angle() {
  if (accept(">")) return true;
  if (!peek().is_any(">>", ">=", ">>=") || text(peek().span) != peek().text) return false;
  Token& token = tokens_[at_];
  token.text.remove_prefix(1);
  ++token.span.begin;
  ++token.span.position.column;
  token.starts_line = false;
  gap_ = before(token.span);
  return true;
}

void Cursor::expect_semicolon(std::string_view after) {
  if (accept(";")) return;
  const Token& token = peek();
  const bool ends = token.starts_line || at_end() ||
                    token.is_any("}", "let", "var", "return", "while", "assert", "fn", "pub");
  if (!ends || token.kind == TokenKind::Invalid) expected(fmt::format("`;` after {}", after));
  slip(gap(), fmt::format("expected `;` after {}", after), "add it", ";");
}

void Cursor::skip_brackets() {
  std::size_t open = 0;
  do {
    if (at_end()) expected("a closing bracket");
    const Token& token = next();
    if (token.opens()) ++open;
    if (token.closes()) --open;
  } while (open > 0);
}

std::optional<std::size_t> Cursor::closer_around(std::size_t ahead) {
  for (std::size_t open = 1; ahead < kFarthestSight; ++ahead) {
    const Token& token = peek(ahead);
    if (token.kind == TokenKind::End) break;
    if (token.opens()) ++open;
    if (token.closes() && --open == 0) return ahead;
  }
  return std::nullopt;
}

Span Cursor::since(const Span& start) const {
  return {start.begin, std::max(start.begin, gap_.end), start.position};
}

void Cursor::report(Mistake mistake) {
  if (!refused_) mistakes_.add(std::move(mistake));
  if (is_stopped()) throw Abandoned();
}

void Cursor::slip(const Span& span, std::string message, std::string help, std::string fix) {
  report({span, std::move(message), std::move(help), {replacing(span, std::move(fix))}});
}

void Cursor::fail(Mistake mistake) {
  // Each rule that was under way would otherwise blame the same token.
  const bool is_known = peek().kind == TokenKind::Invalid || failed_at_ == at_;
  failed_at_ = at_;
  if (!is_known) report(std::move(mistake));
  throw Abandoned();
}

Mistake Cursor::unexpected(std::string_view what, std::string help) {
  const Token& token = peek();
  const std::string found = at_end() ? "the end of the text" : quote(text(token.span));
  return {at_end() ? gap() : token.span, fmt::format("expected {}, found {}", what, found),
          help.empty() ? fmt::format("write {} here", what) : std::move(help)};
}

void Cursor::expected(std::string_view what, std::string help) {
  fail(unexpected(what, std::move(help)));
}

void Cursor::refuse(Mistake mistake) {
  report(std::move(mistake));
  refused_ = true;
  throw Abandoned();
}

}  // namespace b17::infix
