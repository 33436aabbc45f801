// Makes the nodes of a resolved tree.
#include <algorithm>
#include <utility>

#include "resolve/resolution.hpp"
#include "resolve/resolver.hpp"

namespace b17::checker::resolving {

Node atom(Kind kind, std::string_view spelling, Term at) {
  return Node::atom(kind, std::string(spelling), at);
}

Node list(Kind kind, Nodes children, Term at) {
  Node node = Node::list(kind, std::move(children), at);
  if (node.depth() > kMaxDepth) throw TooDeep(at);
  return node;
}

Node form(Kind kind, Nodes operands, Term at) {
  const bool has_head = !at.is_atom() && at.size() > 0 && at.head().kind() == Kind::Word;
  operands.insert(operands.begin(), atom(Kind::Word, keyword(kind), has_head ? at.head() : at));
  return list(kind, std::move(operands), at);
}

Node same(Term term) { return build::copy(term); }

Kind operation_of(Term word) {
  return std::ranges::find_if(kKinds,
                              [&](const KindInfo& row) {
                                return is_expression(row.kind) && row.keyword == word.text();
                              })
      ->kind;
}

Node reported(Term at) { return atom(Kind::Variable, kReported, at); }

void slip(Resolution& state, Term at, std::string message, std::string help,
          std::optional<Splice> fix) {
  Diagnostic& diagnostic = state.reporter.error(at, kBadName, std::move(message), std::move(help));
  if (fix) diagnostic.suggestions.push_back(std::move(*fix));
}

}  // namespace b17::checker::resolving
