#include "b17/terms.hpp"

#include <utility>

namespace b17 {

Tree::Tree(SourcePtr source, Subset subset)
    : source_(std::move(source)),
      subset_(subset),
      spelling_(source_ ? spelling_of(*source_) : Spelling::SExpression) {}

TermId Tree::add_atom(Kind kind, Span span) {
  const auto id = static_cast<TermId>(nodes_.size());
  nodes_.push_back({.kind = kind, .atom = true, .span = span, .parent = id});
  return id;
}

TermId Tree::add_atom(Kind kind, Span span, std::string spelling) {
  const TermId id = add_atom(kind, span);
  nodes_.back().respelt = true;
  nodes_.back().first_child = static_cast<std::uint32_t>(spellings_.size());
  spellings_.push_back(std::move(spelling));
  return id;
}

TermId Tree::add_list(Kind kind, Span span, std::span<const TermId> children) {
  const auto id = static_cast<TermId>(nodes_.size());
  nodes_.push_back({.kind = kind,
                    .span = span,
                    .parent = id,
                    .first_child = static_cast<std::uint32_t>(children_.size()),
                    .child_count = static_cast<std::uint32_t>(children.size())});
  std::uint32_t index = 0;
  for (const TermId child : children) {
    Node& node = nodes_[static_cast<std::size_t>(child)];
    node.parent = id;
    node.index_in_parent = index++;
    children_.push_back(child);
  }
  return id;
}

std::string_view Term::text() const {
  if (const auto& node = tree_->node(id_); node.respelt) return tree_->spellings_[node.first_child];
  return written();
}

std::string_view Term::written() const {
  return std::string_view(tree_->source()->text).substr(span().begin, span().end - span().begin);
}

Term Term::find(Kind kind) const {
  for (const Term child : children()) {
    if (child.kind() == kind) return child;
  }
  return {};
}

Term Term::parent() const {
  const TermId parent = tree_->node(id_).parent;
  return parent == id_ ? Term() : Term(tree_, parent);
}

std::size_t Term::index_in_parent() const { return tree_->node(id_).index_in_parent; }

Term Term::item() const {
  Term term = *this;
  while (term && !is_item(term.kind())) term = term.parent();
  return term;
}

Loop::Loop(Term statement) {
  if (!is_loop(statement.kind())) fail_on_kind(statement.kind(), "a loop");
  std::size_t at = 1;
  if (statement.kind() == Kind::While) {
    condition = statement[at++];
  } else {
    index = statement[at++];
    if (statement.kind() == Kind::ForEach) element = statement[at++];
    source = statement[at++];
  }
  const auto is_next = [&](Kind kind) {
    return at < statement.size() && statement[at].kind() == kind;
  };
  while (is_next(Kind::Invariant)) invariants.push_back(statement[at++][1]);
  if (is_next(Kind::Decreases)) measure = statement[at++][1];
  body = statement.children(at);
}

Term place_root(Term place) {
  while (!place.is_atom()) place = place[1];
  return place;
}

bool is_within(Term inner, Term outer) {
  while (inner && inner != outer) inner = inner.parent();
  return static_cast<bool>(inner);
}

void walk(Term term, const std::function<void(Term)>& visit) {
  visit(term);
  for (const Term child : term.children()) walk(child, visit);
}

}  // namespace b17
