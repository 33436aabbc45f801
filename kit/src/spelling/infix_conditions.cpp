// The sugar of conditions: chains of comparisons, and binders that carry their ranges.
#include <algorithm>

#include "spelling/infix_writer.hpp"

namespace b17::infix {
namespace {

// 1 for a comparison that rises, -1 for one that falls, and otherwise 0.
int direction_of(const Node& node) {
  if (is_one_of(node.kind(), Kind::Less, Kind::LessEqual)) return 1;
  return is_one_of(node.kind(), Kind::Greater, Kind::GreaterEqual) ? -1 : 0;
}

bool is_comparison(const Node& node) {
  return direction_of(node) != 0 || is_one_of(node.kind(), Kind::Equal, Kind::NotEqual);
}

bool continues_chain(const Node& before, const Node& next) {
  if (!is_comparison(before) || !is_comparison(next)) return false;
  const Node& left = before.children()[2];
  const Node& right = next.children()[1];
  if (left != right) return false;
  const bool was_written_once = left.origin() && right.origin() &&
                                left.origin() != right.origin() &&
                                left.origin().written().data() == right.origin().written().data();
  return was_written_once ||
         (direction_of(before) * direction_of(next) == 1 && is_repeatable(left));
}

bool mentions_any(const Node& node, NodeRun bindings) {
  if (node.kind() == Kind::Variable) {
    return std::ranges::any_of(bindings,
                               [&](const Node& binding) { return binding.children()[0] == node; });
  }
  return std::ranges::any_of(node.children(),
                             [&](const Node& child) { return mentions_any(child, bindings); });
}

// How many of the guards say where the first of the bindings lies: 2 for a range, 1 for a
// collection, or none.
std::size_t bounding_guards(NodeRun bindings, NodeRun guards) {
  const Node& variable = bindings.front().children()[0];
  const Kind type = bindings.front().children()[1].kind();
  const auto bounds = [&](const Node& guard, std::size_t side) {
    return guard.children()[side] == variable &&
           !mentions_any(guard.children()[3 - side], bindings);
  };
  if (type == Kind::InferredType && !guards.empty() && guards[0].kind() == Kind::Contains) {
    return bounds(guards[0], 2) ? 1 : 0;
  }
  const bool is_range = type == Kind::IntType && guards.size() >= 2 &&
                        guards[0].kind() == Kind::LessEqual && direction_of(guards[1]) == 1 &&
                        bounds(guards[0], 2) && bounds(guards[1], 1);
  return is_range ? 2 : 0;
}

}  // namespace

void Writer::conjunction(NodeRun conjuncts, bool is_last) {
  for (std::size_t at = 0; at < conjuncts.size(); ++at) {
    const Node& conjunct = conjuncts[at];
    if (at > 0 && continues_chain(conjuncts[at - 1], conjunct)) {
      out_.append(" ").append(find_operator(conjunct.kind())->symbol).append(" ");
      expression(conjunct.children()[2], Precedence::BitOr);
      continue;
    }
    if (at > 0) out_ += " && ";
    expression(conjunct, Precedence::Compare, is_last && at + 1 == conjuncts.size());
  }
}

void Writer::quantified(const Node& node) {
  const Node& bindings = node.children()[1];
  Node claim = node.children()[2];
  Nodes guards;
  if (node.kind() != Kind::Forall) {
    // The last conjunct is the claim, so that something is left to say.
    collect_operands(claim, Kind::And, guards);
    const NodeRun rest = binders(bindings, NodeRun(guards).first(guards.size() - 1));
    out_ += " :: ";
    if (rest.empty()) return expression(guards.back());
    return conjunction(NodeRun(guards).last(rest.size() + 1), true);
  }
  if (claim.kind() == Kind::Implies) {
    collect_operands(claim.children()[1], Kind::And, guards);
    claim = node.children()[2].children()[2];
  }
  const NodeRun rest = binders(bindings, guards);
  out_ += " :: ";
  if (!rest.empty()) {
    conjunction(rest, false);
    out_ += " ==> ";
  }
  expression(claim, rest.empty() ? Precedence::Iff : Precedence::Implies);
}

NodeRun Writer::binders(const Node& bindings, NodeRun guards) {
  for (std::size_t at = 0; at < bindings.children().size(); ++at) {
    const Node& binding = bindings.children()[at];
    if (at > 0) out_ += ", ";
    const std::size_t taken = bounding_guards(children_from(bindings, at), guards);
    write(binding.children()[1].kind() == Kind::IntType ? binding.children()[0] : binding);
    if (taken > 0) out_ += " in ";
    if (taken == 1) expression(guards[0].children()[1], Precedence::BitOr);
    if (taken == 2) {
      range(guards[0].children()[1], guards[1].children()[2], guards[1].kind() == Kind::LessEqual);
    }
    guards = guards.subspan(taken);
  }
  return guards;
}

}  // namespace b17::infix
