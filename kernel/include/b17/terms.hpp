// Core terms (interface 6): a program's S-expression, each node marked with what it is.
//
// The tree has the shape of the text, so a node's path, its printed form and its hash need no
// second structure. What a checker learns about it is kept beside it, in b17/module.hpp.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <iterator>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "b17/kinds.hpp"
#include "b17/source.hpp"

namespace b17 {

// No tree is deeper, so a walk over one may recurse.
inline constexpr std::size_t kMaxDepth = 128;

enum class TermId : std::uint32_t {};

class Tree;
class Terms;

// A handle on one node, valid while its tree lives. The default one is "no term" and tests false.
class Term {
 public:
  Term() = default;
  Term(const Tree* tree, TermId id) : tree_(tree), id_(id) {}

  explicit operator bool() const { return tree_ != nullptr; }
  friend bool operator==(const Term&, const Term&) = default;

  const Tree& tree() const { return *tree_; }
  TermId id() const { return id_; }
  Kind kind() const;
  bool is_atom() const;
  const Span& span() const;
  Position position() const { return span().position; }
  // An atom's spelling, which is its own: the span only says where it came from. For a list, the
  // bytes of its span, which are for showing to the author; `print` gives its canonical form.
  std::string_view text() const;
  // The bytes of its span: `0xff` where the text is `255`.
  std::string_view written() const;

  std::size_t size() const;
  Term operator[](std::size_t index) const;
  // The word that opens a list.
  Term head() const { return (*this)[0]; }
  Term back() const { return (*this)[size() - 1]; }
  Terms children(std::size_t from = 0) const;
  // All children but the head.
  Terms operands() const;
  // The first child of this kind, or no term.
  Term find(Kind kind) const;
  Term parent() const;
  std::size_t index_in_parent() const;
  // The item that holds this node or is it; no term in the header.
  Term item() const;

 private:
  const Tree* tree_ = nullptr;
  TermId id_{};
};

// A run of siblings.
class Terms {
 public:
  class Iterator {
   public:
    using iterator_category = std::forward_iterator_tag;
    using value_type = Term;
    using difference_type = std::ptrdiff_t;
    using pointer = void;
    using reference = Term;

    Iterator() = default;
    Iterator(const Tree* tree, const TermId* at) : tree_(tree), at_(at) {}
    Term operator*() const { return {tree_, *at_}; }
    Iterator& operator++() {
      ++at_;
      return *this;
    }
    Iterator operator++(int) { return {tree_, at_++}; }
    friend bool operator==(const Iterator&, const Iterator&) = default;

   private:
    const Tree* tree_ = nullptr;
    const TermId* at_ = nullptr;
  };

  Terms() = default;
  Terms(const Tree* tree, std::span<const TermId> ids) : tree_(tree), ids_(ids) {}
  Iterator begin() const { return {tree_, ids_.data()}; }
  Iterator end() const { return {tree_, ids_.data() + ids_.size()}; }
  std::size_t size() const { return ids_.size(); }
  bool empty() const { return ids_.empty(); }
  Term operator[](std::size_t index) const { return {tree_, ids_[index]}; }

 private:
  const Tree* tree_ = nullptr;
  std::span<const TermId> ids_;
};

// A parser builds it from the leaves up; the last node added is the root.
class Tree {
 public:
  Tree(SourcePtr source, Subset subset);

  // An atom that is spelt as in the source, and one that is spelt otherwise or not written at all.
  TermId add_atom(Kind kind, Span span);
  TermId add_atom(Kind kind, Span span, std::string spelling);
  TermId add_list(Kind kind, Span span, std::span<const TermId> children);
  void set_kind(TermId id, Kind kind) { nodes_[static_cast<std::size_t>(id)].kind = kind; }

  const SourcePtr& source() const { return source_; }
  Subset subset() const { return subset_; }
  // Its source's, which is how its terms are shown to their author.
  Spelling spelling() const { return spelling_; }
  std::size_t size() const { return nodes_.size(); }
  Term root() const { return {this, static_cast<TermId>(nodes_.size() - 1)}; }

 private:
  friend class Term;
  struct Node {
    Kind kind{};
    bool atom = false;
    bool respelt = false;
    Span span;
    TermId parent{};  // itself, for the root
    std::uint32_t index_in_parent = 0;
    std::uint32_t first_child = 0;  // of a respelt atom, its index in spellings_
    std::uint32_t child_count = 0;
  };
  const Node& node(TermId id) const { return nodes_[static_cast<std::size_t>(id)]; }

  SourcePtr source_;
  Subset subset_;
  Spelling spelling_;
  std::vector<Node> nodes_;
  std::vector<TermId> children_;
  std::deque<std::string> spellings_;
};
using TreePtr = std::shared_ptr<const Tree>;

inline Kind Term::kind() const { return tree_->node(id_).kind; }
inline bool Term::is_atom() const { return tree_->node(id_).atom; }
inline const Span& Term::span() const { return tree_->node(id_).span; }
inline std::size_t Term::size() const { return tree_->node(id_).child_count; }
inline Term Term::operator[](std::size_t index) const {
  return {tree_, tree_->children_[tree_->node(id_).first_child + index]};
}
inline Terms Term::children(std::size_t from) const {
  const auto& node = tree_->node(id_);
  if (from >= node.child_count) return {};
  return {tree_, {tree_->children_.data() + node.first_child + from, node.child_count - from}};
}
inline Terms Term::operands() const { return children(1); }

// The parts of a While, a For or a ForEach. Those that its kind lacks are no term.
struct Loop {
  explicit Loop(Term statement);
  Term condition;
  std::vector<Term> invariants;
  Term measure;  // if one is written
  Terms body;
  Term index;    // a Name or a Wildcard
  Term element;  // likewise
  Term source;   // a For's range, or a ForEach's sequence
};

constexpr bool is_loop(Kind kind) { return is_one_of(kind, Kind::While, Kind::For, Kind::ForEach); }

// The Variable that a place starts from.
Term place_root(Term place);

// Whether `inner` is `outer` or lies below it.
bool is_within(Term inner, Term outer);

// Calls `visit` on a term and all below it, parents first.
void walk(Term term, const std::function<void(Term)>& visit);

// One line, single spaces. Where `replace` gives a text for a node, that stands in its place.
using Replacer = std::function<std::optional<std::string>(Term)>;
std::string print(Term term, const Replacer& replace = {});

// A Module's canonical bytes: name and header on one line, then an item a line.
std::string canonical_text(Term module);

// A String's content without quotes and escapes, and the way back. Only B17-2 has escapes for
// control characters and for bytes that are not UTF-8.
std::string string_value(Term literal);
std::string string_literal(std::string_view content);

// `KIND NAME/PATH`, which survives a change of layout, and `KIND NAME/PATH@LINE:COL`.
std::string node_path(Term term);
std::string node_id(Term term);

}  // namespace b17

template <>
struct std::hash<b17::Term> {
  std::size_t operator()(b17::Term term) const noexcept {
    return static_cast<std::size_t>(term.id());
  }
};
