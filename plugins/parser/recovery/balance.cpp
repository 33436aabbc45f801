#include "recovery/balance.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include "reading/characters.hpp"
#include "reading/lexer.hpp"
#include "recovery/mending.hpp"

namespace b17::parser {
namespace {

// These bound the memory and the time that a broken file can cost.
constexpr std::size_t kMaxTokens = 5'000'000;
constexpr std::size_t kMaxSearchedTokens = 20'000;
constexpr std::size_t kMaxTriedBytes = std::size_t{4} << 20U;
constexpr std::size_t kMaxMendings = 8;

constexpr std::size_t kHeaderToken = 3;  // after `(module NAME`

std::vector<Token> tokens_of(const SourcePtr& source) {
  Mistakes reported_already(source);
  Lexer lexer(source->text, reported_already);
  std::vector<Token> tokens;
  for (Token token = lexer.next(); token.kind != TokenKind::End; token = lexer.next()) {
    if (token.kind == TokenKind::Failed || tokens.size() == kMaxTokens) return {};
    tokens.push_back(token);
  }
  return tokens;
}

std::ptrdiff_t excess_of(std::span<const Token> tokens) {
  return std::ranges::count(tokens, TokenKind::Open, &Token::kind) -
         std::ranges::count(tokens, TokenKind::Close, &Token::kind);
}

class Balancer {
 public:
  Balancer(const SourcePtr& source, Subset subset, const Parses& parses)
      : text_(source->text), tokens_(tokens_of(source)), subset_(subset), parses_(parses) {}

  std::vector<Mistake> run() {
    if (tokens_.size() <= kHeaderToken + 1 || head_at(0) != "module") return {};
    const std::vector<std::size_t> starts = item_starts();
    for (std::size_t i = 0; i + 1 < starts.size() && mistakes_.size() < kMaxMistakes; ++i) {
      const auto tokens = std::span(tokens_).subspan(starts[i], starts[i + 1] - starts[i]);
      if (i + 2 < starts.size()) {
        check_item(tokens);
      } else {
        check_last_item(tokens);
      }
    }
    return std::move(mistakes_);
  }

 private:
  std::string_view spelling(const Token& token) const {
    return text_.substr(token.span.begin, token.span.end - token.span.begin);
  }

  std::string_view head_at(std::size_t i) const {
    const bool opens = tokens_[i].kind == TokenKind::Open && i + 1 < tokens_.size();
    return opens ? spelling(tokens_[i + 1]) : "";
  }

  // Items never nest, so an item's word starts one. The exception is a word misused inside an item,
  // which stands deeper than the items around it. The header counts as an item; the end is added.
  std::vector<std::size_t> item_starts() const {
    const bool one_line = tokens_.back().span.position.line == tokens_.front().span.position.line;
    std::vector<std::size_t> starts{kHeaderToken};
    std::optional<Position> previous;
    std::ptrdiff_t depth = 1;
    for (std::size_t i = kHeaderToken; i < tokens_.size(); ++i) {
      const Position position = tokens_[i].span.position;
      const bool in_line = previous ? position.column <= previous->column
                                    : position.line != tokens_[i - 1].span.position.line;
      if (i > kHeaderToken && find_form(Sort::Item, head_at(i), subset_) != nullptr &&
          (depth <= 1 || in_line || one_line)) {
        starts.push_back(i);
        previous = position;
        depth = 1;
      }
      depth += excess_of(std::span(tokens_).subspan(i, 1));
    }
    starts.push_back(tokens_.size());
    return starts;
  }

  // The file's last `)` is the module's, unless the last item needs it.
  void check_last_item(std::span<const Token> tokens) {
    const std::ptrdiff_t excess = excess_of(tokens);
    if (excess == -1) return;
    const bool closed = tokens.size() > 1 && tokens.back().kind == TokenKind::Close;
    if (excess == 0 && (!closed || only_the_module_is_open(tokens))) {
      report_open_module();
    } else if (closed) {
      check_item(tokens.first(tokens.size() - 1));
    } else {
      report_cut_off(tokens, excess);
    }
  }

  // The last item balances with the file's last `)`, which may hide one missing inside it.
  bool only_the_module_is_open(std::span<const Token> tokens) {
    if (!parses_(text_of(tokens), sort_of(tokens))) return false;
    if (closed_early()) return true;
    const auto inside = tokens.first(tokens.size() - 1);
    const std::vector<Mending> mendings = likely_mendings({text_, inside, 1});
    return mendings.size() == 1 && mendings.front().at.end == inside.back().span.end;
  }

  // Whether one `)` too many closed the module before its last items.
  bool closed_early() const { return mistakes_.size() == 1 && excess_of(tokens_) == 0; }

  void report_open_module() {
    const Span& end = tokens_.back().span;
    const Splice closer{end.end, end.end, ")"};
    if (closed_early()) {
      Mistake& early = mistakes_.front();
      for (Splice& splice : early.suggestions) splice = merge(text_, {splice, closer});
      early.help += ", and close the module after its last item";
      return;
    }
    mistakes_.push_back(
        {end, "the module is missing its closing `)`", "add `)` at the end of the file", {closer}});
  }

  void report_cut_off(std::span<const Token> tokens, std::ptrdiff_t excess) {
    if (excess < 0) return;
    Mistake mistake{
        tokens.back().span,
        fmt::format("the file ends inside {}, missing {} `)`", title(tokens), excess + 1),
        "it may have been cut off: write the rest of the item"};
    mistake.node = node_of(tokens);
    mistakes_.push_back(std::move(mistake));
  }

  void check_item(std::span<const Token> tokens) {
    const Lopsided item{text_, tokens, excess_of(tokens)};
    if (item.excess == 0) return;
    const std::vector<Mending> mendings = likely_mendings(item);
    const Mending& best = mendings.front();
    const auto count = std::abs(item.excess);
    Mistake mistake{best.at,
                    fmt::format("the parentheses of {} don't balance: {} `)` {}, likely on line {}",
                                title(tokens), count, item.excess > 0 ? "missing" : "too many",
                                best.at.position.line),
                    instruction(item, best)};
    for (const Mending& mending : mendings) mistake.suggestions.push_back(mending.splice);
    mistake.node = node_of(tokens);
    mistakes_.push_back(std::move(mistake));
  }

  std::string instruction(const Lopsided& item, const Mending& mending) const {
    if (item.excess < 0)
      return mending.splice.text == "(" ? "add `(` here" : "delete the extra `)`";
    return text_[mending.at.begin] == '(' ? "delete this `(`" : "add the missing `)` after this";
  }

  // Indentation proposes and the grammar decides, which also serves an item on a single line.
  std::vector<Mending> likely_mendings(const Lopsided& item) {
    const Mending indented = mend_by_indentation(item);
    if (item.tokens.size() > kMaxSearchedTokens) return {indented};
    std::vector<Mending> found;
    if (mends(item, indented)) found.push_back(indented);
    // Once indentation has given the line, only the place within it is open.
    const bool line_known = !found.empty();
    for (Mending& mending : single_mendings(item, indented.at)) {
      if (found.size() == kMaxMendings) break;
      if (line_known && mending.at.position.line != indented.at.position.line) break;
      if (line_known && mending.at.begin == indented.at.begin) continue;
      if (mends(item, mending)) found.push_back(std::move(mending));
    }
    if (found.empty()) found.push_back(indented);
    return found;
  }

  bool mends(const Lopsided& item, const Mending& mending) {
    if (tried_bytes_ > kMaxTriedBytes) return false;
    std::string text = text_of(item.tokens);
    const Splice& splice = mending.splice;
    text.replace(splice.begin - item.tokens.front().span.begin, splice.end - splice.begin,
                 splice.text);
    tried_bytes_ += text.size();
    return parses_(std::move(text), sort_of(item.tokens));
  }

  std::string text_of(std::span<const Token> tokens) const {
    const std::size_t begin = tokens.front().span.begin;
    return std::string(text_.substr(begin, tokens.back().span.end - begin));
  }

  Sort sort_of(std::span<const Token> tokens) const {
    return tokens.data() == &tokens_[kHeaderToken] ? Sort::Header : Sort::Item;
  }

  // `def sum`; empty for the header, and for an item without a name.
  std::string label(std::span<const Token> tokens) const {
    if (sort_of(tokens) == Sort::Header || tokens.size() < 3) return {};
    if (!is_name(spelling(tokens[2]))) return {};
    return fmt::format("{} {}", spelling(tokens[1]), spelling(tokens[2]));
  }

  std::string title(std::span<const Token> tokens) const {
    if (sort_of(tokens) == Sort::Header) return "the header";
    return label(tokens).empty() ? "an item" : quote(label(tokens));
  }

  std::string node_of(std::span<const Token> tokens) const {
    const Position start = tokens.front().span.position;
    const std::string item = label(tokens);
    return item.empty() ? "" : fmt::format("{}@{}:{}", item, start.line, start.column);
  }

  std::string_view text_;
  std::vector<Token> tokens_;
  Subset subset_;
  const Parses& parses_;
  std::vector<Mistake> mistakes_;
  std::size_t tried_bytes_ = 0;
};

}  // namespace

std::vector<Mistake> unbalanced_items(const SourcePtr& source, Subset subset,
                                      const Parses& parses) {
  return Balancer(source, subset, parses).run();
}

}  // namespace b17::parser
