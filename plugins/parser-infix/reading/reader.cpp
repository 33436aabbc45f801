#include "reading/reader.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace b17::infix {
namespace {

// Parentheses nest the rules without deepening the tree, so the rules are given some more room.
constexpr std::size_t kMaxNesting = 2 * kMaxDepth;

}  // namespace

Node Reader::atom(Kind kind, const Span& span, std::string_view spelling) {
  depths_.push_back(0);
  if (spelling == text(span)) return {tree_.add_atom(kind, span), span};
  return {tree_.add_atom(kind, span, std::string(spelling)), span};
}

Node Reader::list(Kind kind, const Span& span, const Nodes& children) {
  const auto depth_of = [&](Term part) { return depths_[static_cast<std::size_t>(part.id())]; };
  std::vector<TermId> ids;
  ids.reserve(children.size());
  std::uint8_t depth = 0;
  for (const Node& child : children) {
    ids.push_back(child.id);
    depth = std::max(depth, depth_of(term(child)));
  }
  depths_.push_back(static_cast<std::uint8_t>(depth + 1));
  const Node made{tree_.add_list(kind, span, ids), span};
  if (depth < kMaxDepth) return made;

  // The item around a deep part is not to blame.
  Term blamed = term(made);
  while (!is_expression(blamed.kind()) && depth_of(blamed) > kMaxDepth - 8) {
    const Terms parts = blamed.children();
    blamed = *std::ranges::max_element(parts, {}, depth_of);
  }
  refuse_depth(blamed.span());
}

Node Reader::form(Kind kind, const Span& span, Nodes operands, std::optional<Span> head) {
  operands.insert(operands.begin(), atom(Kind::Word, head.value_or(before(span)), keyword(kind)));
  return list(kind, span, operands);
}

Setting<std::size_t> Reader::nest() {
  if (nesting_ == kMaxNesting) refuse_depth(peek().span);
  return {nesting_, nesting_ + 1};
}

void Reader::refuse_depth(const Span& at) {
  refuse({at, fmt::format("this nests deeper than the limit of {}", kMaxDepth),
          "each operator, call or `else if` of a chain is one level: give a part a name of its "
          "own, with a `let` or a function"});
}

}  // namespace b17::infix
