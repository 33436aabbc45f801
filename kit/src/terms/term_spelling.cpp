// Built terms as text, as trees, and as changes to a source. No other part of the builder knows how
// a term is spelt.
#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "b17/escapes.hpp"
#include "b17/kit/term_builder.hpp"
#include "edits/infix_splices.hpp"
#include "terms/canonical.hpp"

namespace b17::build {
namespace {

// A module's keyword, name and header share its first line.
constexpr std::size_t kFirstItem = 3;

// With no subset given, a name is written for that of the tree that it came from.
std::string atom_text(const Node& atom, std::optional<Subset> subset) {
  if (!subset) subset = atom.origin() ? atom.origin().tree().subset() : Subset::One;
  return needs_bars(atom.kind(), atom.spelling(), *subset) ? '|' + atom.spelling() + '|'
                                                           : atom.spelling();
}

// Writes canonical text, and notes the span of each node in the order in which the nodes end.
class CanonicalWriter {
 public:
  CanonicalWriter(std::string_view preamble, Subset subset) : subset_(subset) { append(preamble); }

  void write(const Node& node) {
    Span span{.begin = offset(), .position = position_};
    append(node.is_atom() ? atom_text(node, subset_) : "(");
    for (std::size_t index = 0; index < node.children().size(); ++index) {
      if (index > 0) append(node.kind() == Kind::Module && index >= kFirstItem ? "\n" : " ");
      write(node.children()[index]);
    }
    if (!node.is_atom()) append(")");
    span.end = offset();
    spans_.push_back(span);
  }

  const std::string& text() const { return text_; }
  const std::vector<Span>& spans() const { return spans_; }

 private:
  std::uint32_t offset() const { return static_cast<std::uint32_t>(text_.size()); }

  void append(std::string_view piece) {
    text_ += piece;
    for (const char byte : piece) {
      const bool starts_code_point = (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U;
      if (starts_code_point) ++position_.column;
      if (byte == '\n') position_ = {.line = position_.line + 1};
    }
  }

  Subset subset_;
  std::string text_;
  Position position_;
  std::vector<Span> spans_;
};

// A tree numbers its nodes in the order in which they end, so its size indexes `spans`.
TermId add_node(Tree& tree, const Node& node, const std::vector<Span>& spans,
                const Tree* original) {
  std::vector<TermId> children;
  children.reserve(node.children().size());
  for (const Node& child : node.children()) {
    children.push_back(add_node(tree, child, spans, original));
  }
  const bool keeps_span = original != nullptr && node.origin() && &node.origin().tree() == original;
  const Span span = keeps_span ? node.origin().span() : spans[tree.size()];
  return node.is_atom() ? tree.add_atom(node.kind(), span, node.spelling())
                        : tree.add_list(node.kind(), span, children);
}

TreePtr make_tree(const Node& root, std::string source_name, Subset subset, const Tree* original) {
  if (root.depth() > kMaxDepth) return nullptr;
  const std::string preamble = original != nullptr ? original->source()->text + '\n' : "";
  CanonicalWriter writer(preamble, subset);
  writer.write(root);
  if (writer.text().size() - preamble.size() > kMaxSourceBytes) return nullptr;
  std::string package = original != nullptr ? original->source()->package : "";
  auto tree = std::make_shared<Tree>(
      make_source(std::move(source_name), writer.text(), std::move(package)), subset);
  add_node(*tree, root, writer.spans(), original);
  return tree;
}

void append_node(std::string& out, const Node& node, std::optional<Subset> subset) {
  if (node.is_atom()) {
    out += atom_text(node, subset);
    return;
  }
  out += '(';
  for (const Node& child : node.children()) {
    if (&child != node.children().data()) out += ' ';
    append_node(out, child, subset);
  }
  out += ')';
}

std::string_view written_text(const Tree& tree, std::uint32_t begin, std::uint32_t end) {
  return std::string_view(tree.source()->text).substr(begin, end - begin);
}

// The author's own text if the node is an unchanged copy, or else the canonical text.
std::string laid_out(const Node& node, Subset subset) {
  const Term origin = node.origin();
  std::string canonical = print_in(subset, node);
  if (!origin || canonical != print(origin)) return canonical;
  return std::string(written_text(origin.tree(), origin.span().begin, origin.span().end));
}

}  // namespace

std::string print(const Node& node) {
  std::string out;
  append_node(out, node, std::nullopt);
  return out;
}

std::string print_in(Subset subset, const Node& node) {
  std::string out;
  append_node(out, node, subset);
  return out;
}

TreePtr to_tree(const Node& root, std::string source_name, Subset subset) {
  return make_tree(root, std::move(source_name), subset, nullptr);
}

TreePtr to_tree(const Node& root, const Tree& original) {
  return make_tree(root, original.source()->name, original.subset(), &original);
}

Splice splice_for(Term term, const Node& replacement) {
  if (term.tree().spelling() == Spelling::Infix) return edits::replace_in_infix(term, replacement);
  const Subset subset = term.tree().subset();
  Splice splice{term.span().begin, term.span().end, {}};
  if (term.size() == 0 || term.size() != replacement.children().size()) {
    splice.text = laid_out(replacement, subset);
    return splice;
  }
  std::uint32_t copied = splice.begin;
  for (const Term child : term.children()) {
    splice.text += written_text(term.tree(), copied, child.span().begin);
    splice.text += laid_out(replacement.children()[child.index_in_parent()], subset);
    copied = child.span().end;
  }
  splice.text += written_text(term.tree(), copied, splice.end);
  return splice;
}

}  // namespace b17::build
