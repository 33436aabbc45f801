#include "recovery/mending.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string>
#include <tuple>

#include "recovery/mistakes.hpp"

namespace b17::parser {
namespace {

// With more to mend than this, one place is not the cause.
constexpr std::ptrdiff_t kMaxSingleExcess = 8;

Splice closing_after(const Token& token, std::size_t count) {
  return {token.span.end, token.span.end, std::string(count, ')')};
}

bool starts_line(std::span<const Token> tokens, std::size_t i) {
  return i == 0 || tokens[i].span.position.line != tokens[i - 1].span.position.line;
}

// Text that is not indented says nothing about its nesting.
bool is_indented(std::span<const Token> tokens, std::size_t i) {
  return starts_line(tokens, i) && tokens[i].kind != TokenKind::Close &&
         tokens[i].span.position.column > tokens.front().span.position.column;
}

// A list should be closed before a line that is indented no deeper than the one it opened on.
Mending add_closers(const Lopsided& item) {
  std::vector<std::uint32_t> open;  // the indentation of each open list's line
  std::vector<Mending> places;
  auto left = static_cast<std::size_t>(item.excess);
  std::uint32_t indentation = 0;
  for (std::size_t i = 0; i < item.tokens.size(); ++i) {
    const Token& token = item.tokens[i];
    if (starts_line(item.tokens, i)) indentation = token.span.position.column;
    if (is_indented(item.tokens, i)) {
      std::size_t count = 0;
      for (; count < left && !open.empty() && open.back() >= indentation; ++count) open.pop_back();
      const Token& before = item.tokens[i - 1];
      if (count > 0) places.push_back({before.span, closing_after(before, count)});
      left -= count;
    }
    if (token.kind == TokenKind::Open) open.push_back(indentation);
    if (token.kind == TokenKind::Close && !open.empty()) open.pop_back();
  }
  if (left > 0)
    places.push_back({item.tokens.back().span, closing_after(item.tokens.back(), left)});

  std::vector<Splice> splices;
  splices.reserve(places.size());
  for (const Mending& place : places) splices.push_back(place.splice);
  return {places.front().at, merge(item.text, splices)};
}

// Deletes the last `count` closers before token `end`.
Mending without_closers(const Lopsided& item, std::size_t end, std::size_t count) {
  std::vector<Splice> splices;
  Span first = item.tokens[end - 1].span;
  for (std::size_t i = end; i-- > 0 && splices.size() < count;) {
    if (item.tokens[i].kind != TokenKind::Close) continue;
    first = item.tokens[i].span;
    splices.push_back(replacing(first, ""));
  }
  std::ranges::reverse(splices);
  return {first, merge(item.text, splices)};
}

// A list that began its line was closed too soon if the next line is indented deeper.
Mending drop_closers(const Lopsided& item) {
  const auto count = static_cast<std::size_t>(-item.excess);
  std::vector<std::optional<std::uint32_t>> open;  // the column of each that began its line
  std::optional<std::uint32_t> closed;
  for (std::size_t i = 0; i < item.tokens.size(); ++i) {
    const Token& token = item.tokens[i];
    const std::uint32_t column = token.span.position.column;
    if (is_indented(item.tokens, i)) {
      if (closed && column > *closed) return without_closers(item, i, count);
      closed.reset();
    }
    if (token.kind == TokenKind::Open) {
      open.push_back(starts_line(item.tokens, i) ? std::optional(column) : std::nullopt);
    } else if (token.kind == TokenKind::Close && !open.empty()) {
      if (open.back()) closed = open.back();
      open.pop_back();
    }
  }
  return without_closers(item, item.tokens.size(), count);
}

// Whether token `i` is the last of a run of at least `count` closers.
bool ends_closers(std::span<const Token> tokens, std::size_t i, std::size_t count) {
  const auto closes = [](const Token& token) { return token.kind == TokenKind::Close; };
  if (i + 1 < count || (i + 1 < tokens.size() && closes(tokens[i + 1]))) return false;
  return std::ranges::all_of(tokens.subspan(i + 1 - count, count), closes);
}

std::uint32_t distance(std::uint32_t a, std::uint32_t b) { return a > b ? a - b : b - a; }

}  // namespace

Mending mend_by_indentation(const Lopsided& item) {
  return item.excess > 0 ? add_closers(item) : drop_closers(item);
}

std::vector<Mending> single_mendings(const Lopsided& item, const Span& near) {
  if (std::abs(item.excess) > kMaxSingleExcess) return {};
  const auto count = static_cast<std::size_t>(std::abs(item.excess));
  std::vector<Mending> mendings;
  for (std::size_t i = 1; i < item.tokens.size(); ++i) {
    const Token& token = item.tokens[i];
    const bool before_closer =
        i + 1 < item.tokens.size() && item.tokens[i + 1].kind == TokenKind::Close;
    if (item.excess > 0 && token.kind != TokenKind::Open && !before_closer) {
      mendings.push_back({token.span, closing_after(token, count)});
    }
    if (item.excess < 0 && ends_closers(item.tokens, i, count)) {
      mendings.push_back(without_closers(item, i + 1, count));
    }
    if (item.excess == 1 && token.kind == TokenKind::Open) {
      mendings.push_back({token.span, replacing(token.span, "")});
    }
    if (item.excess == -1 && token.kind != TokenKind::Close) {
      mendings.push_back({token.span, {token.span.begin, token.span.begin, "("}});
    }
  }
  std::ranges::sort(mendings, {}, [&](const Mending& mending) {
    const bool moves_opener = mending.splice.text == "(" || item.text[mending.at.begin] == '(';
    return std::tuple(distance(mending.at.position.line, near.position.line), moves_opener,
                      distance(mending.at.begin, near.begin), mending.at.begin);
  });
  return mendings;
}

}  // namespace b17::parser
