// A cursor that builds a tree as it goes, and what the grammar's rules must know of each other.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "reading/cursor.hpp"

namespace b17::infix {

// A term that has been read. Its span also covers any parentheses around it.
struct Node {
  TermId id{};
  Span span;
};
using Nodes = std::vector<Node>;

// What must come after the expression being read, outside all of its brackets.
enum class Follows : std::uint8_t { Anything, Block, Arms, DoubleColon };

// An expression that stands as a statement with no `;`. It may be meant as the function's value.
struct OpenEnd {
  Span span;
  bool is_arm = false;
  std::uint32_t end = 0;  // with the `,` after an arm
};

// Gives a variable a value for as long as it lives.
template <typename Value>
class Setting {
 public:
  Setting(Value& variable, Value value)
      : variable_(variable), old_(std::exchange(variable, value)) {}
  ~Setting() { variable_ = old_; }
  Setting(const Setting&) = delete;
  Setting& operator=(const Setting&) = delete;

 private:
  Value& variable_;
  Value old_;
};

class Reader : public Cursor {
 public:
  Reader(Tree& tree, Mistakes& mistakes) : Cursor(tree.source()->text, mistakes), tree_(tree) {}

  Node atom(Kind kind, const Span& span, std::string_view spelling);
  // An atom that is spelt as its kind's keyword.
  Node atom(Kind kind, const Span& span) { return atom(kind, span, keyword(kind)); }
  Node name(const Token& token) { return atom(Kind::Name, token.span, token.text); }
  Node name(std::string_view what) { return name(expect_name(what)); }
  Node list(Kind kind, const Span& span, const Nodes& children);
  // A list that is headed by its kind's keyword, which was written at `head` if anywhere.
  Node form(Kind kind, const Span& span, Nodes operands, std::optional<Span> head = {});
  // Stands for what could not be read, in a tree that will be thrown away.
  Node stand_in(const Span& start) { return atom(Kind::Variable, since(start), "_"); }

  Term term(const Node& node) const { return {&tree_, node.id}; }
  Kind kind(const Node& node) const { return term(node).kind(); }
  std::string_view source(const Node& node) const { return text(node.span); }
  bool is_parenthesised(const Node& node) const {
    return node.span.begin != term(node).span().begin;
  }

  // Every cycle of rules holds one of these, which bounds the stack.
  Setting<std::size_t> nest();

  // Calls `read` for each part of a list that commas separate, up to and with the closing bracket.
  template <typename Read>
  void until_closed(const Token& opener, Read read) {
    const Setting inside(follows, Follows::Anything);
    while (!peek().closes()) {
      read();
      if (!accept(",")) break;
    }
    close(opener, "`,`");
  }

  Follows follows = Follows::Anything;

  // The rest serves only to give better advice.
  std::map<TermId, OpenEnd> open_ends;
  std::unordered_map<std::string_view, bool> has_results;                         // by spec
  std::unordered_map<std::string_view, std::vector<std::string_view>> fields_of;  // by constructor
  std::unordered_set<std::string_view> modules;  // as its `use` names each
  // The item's first `{` whose `}` is indented less than it, and that `}`.
  std::optional<std::pair<Span, Span>> misaligned;
  std::size_t spare_closers = 0;  // of the braces that abandoned items left open
  bool is_in_impl = false;
  bool returns_values = false;  // whether the statements being read are of a function with results
  bool gives_result = false;    // whether the value being read is all that its function gives

 private:
  [[noreturn]] void refuse_depth(const Span& at);

  Tree& tree_;
  std::vector<std::uint8_t> depths_;  // by TermId
  std::size_t nesting_ = 0;
};

}  // namespace b17::infix
