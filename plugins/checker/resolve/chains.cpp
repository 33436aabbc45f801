// Chains of comparisons, each middle operand being evaluated once.
#include <algorithm>
#include <utility>

#include "resolve/resolution.hpp"

namespace b17::checker::resolving {
namespace {

bool writes_anything(const Node& node) {
  return writes_place(node.kind()) || std::ranges::any_of(node.children(), writes_anything);
}

// `match value { name => rest(name) }`.
template <typename Rest>
Node with_name(Resolution& state, const Node& value, Term at, Rest rest) {
  const Term origin = value.origin();
  const std::string name = state.symbols.fresh("t");
  const Node body = rest(atom(Kind::Variable, name, origin));
  return form(Kind::Match, {value, form(Kind::Case, {atom(Kind::Name, name, origin), body}, at)},
              at);
}

// The links of the chain from its child `sign` on, after the operand `left`.
Node links(Resolution& state, Term term, std::size_t sign, Node left) {
  Node all;
  const auto joined = [&](const Node& first, const Node& second) {
    return first ? form(Kind::And, {first, second}, term) : second;
  };
  for (; sign < term.size(); sign += 2) {
    const Kind kind = operation_of(term[sign]);
    const Node right = expression(state, term[sign + 1]);
    if (sign + 2 == term.size() || is_repeatable(state, right)) {
      all = joined(all, form(kind, {left, right}, term));
      left = right;
      continue;
    }
    const auto after = [&](const Node& first) {
      return with_name(state, right, term, [&](const Node& middle) {
        return joined(form(kind, {first, middle}, term), links(state, term, sign + 2, middle));
      });
    };
    // The left operand comes first, which shows if either of the two does more than read.
    const bool must_precede =
        left.kind() != Kind::Integer && (!is_repeatable(state, left) || writes_anything(right));
    return joined(all, must_precede ? with_name(state, left, term, after) : after(left));
  }
  return all;
}

}  // namespace

bool is_repeatable(const Resolution& state, const Node& node) {
  if (node.is_atom()) return true;
  // Copies of copies would double at each level.
  if (node.origin().kind() == Kind::Chain) return false;
  if (!state.is_ghost) {
    const Kind kind = node.kind();
    if (writes_place(kind) || describe(kind).effect == Effect::Alloc) return false;
    if (is_one_of(kind, Kind::Try, Kind::Clone, Kind::Match)) return false;
    if (kind == Kind::Apply) {
      const std::string& callee = node.children().front().spelling();
      if (!state.symbols.is_constructor(callee) && !state.symbols.is_constant(callee)) return false;
    }
  }
  return std::ranges::all_of(node.children(),
                             [&](const Node& child) { return is_repeatable(state, child); });
}

Node chain(Resolution& state, Term term) {
  return links(state, term, 2, expression(state, term[1]));
}

}  // namespace b17::checker::resolving
