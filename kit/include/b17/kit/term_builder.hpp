// Builds terms without writing text, so that a tool need not know how a file is spelt.
//
//   build::binary(Kind::LessEqual, build::integer(0), build::copy(index))
//
// b17/kit/variants.hpp checks a module that is built this way.
#pragma once

#include <compare>
#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "b17/module.hpp"
#include "b17/value.hpp"

namespace b17::build {

class Node;
using Nodes = std::vector<Node>;

// A term that is in no tree yet, and is cheap to copy. The default one is "no term" and tests
// false. Nodes compare by their canonical spelling, wherever they came from.
class Node {
 public:
  Node() = default;
  // `origin` is the term that it stands for. Its tree must outlive any use of that.
  static Node atom(Kind kind, std::string spelling, Term origin = {});
  static Node list(Kind kind, Nodes children, Term origin = {});

  explicit operator bool() const { return data_ != nullptr; }
  Kind kind() const;
  bool is_atom() const { return depth() == 0; }
  const std::string& spelling() const;  // of an atom
  const Nodes& children() const;        // with the head word, as in a Term
  Term origin() const;
  // How deep its lists nest.
  std::size_t depth() const;

  friend std::strong_ordering operator<=>(const Node& left, const Node& right);
  friend bool operator==(const Node& left, const Node& right) { return std::is_eq(left <=> right); }

 private:
  struct Data;
  std::shared_ptr<const Data> data_;
};

// The canonical spelling, on one line.
std::string print(const Node& node);

// The keyword of `kind`, then the operands. Throws Fault if the kind has no keyword.
Node form(Kind kind, Nodes operands = {});

// ---- Copies ----

// Gives what stands in a term's place, or no node to copy the term and go on to its children.
using Substitution = std::function<Node(Term)>;

Node copy(Term term, const Substitution& substitute = {});
// A copy of a list that substitutes only below it, for a Substitution that goes on to change it.
Node copy_children(Term list, const Substitution& substitute);
Nodes copy_each(const std::vector<Term>& terms, const Substitution& substitute = {});
Nodes copy_each(Terms terms, const Substitution& substitute = {});
// An atom under another name.
Node renamed(Term atom, std::string name);
// A list with more children, the first of which becomes child `index`.
Node inserted(const Node& list, std::size_t index, const Nodes& more);

// ---- Expressions ----

Node integer(const Integer& number);
Node boolean(bool truth);
Node variable(std::string_view name);
Node unary(Kind kind, Node operand);
Node binary(Kind kind, Node left, Node right);
Node length(Node sequence);
// `term + amount`, folded where the term is a literal or the amount is 0.
Node plus(const Node& term, const Integer& amount);
// Of a ghost-fn or a constructor.
Node apply(std::string_view callee, Nodes arguments);
Node is(std::string_view constructor, Node subject);
Node field(Node subject, std::string_view name);
// A ghost expression for a value. A vector becomes a `seq-lit`. It recurses on the value.
Node literal(const Module& module, Type type, const Value& value);

// ---- Types ----

Node type(Type type);
// A vector in place of a slice: it has the same values, and a lemma can take it or a def return it.
Node owned_type(Type type);
Node binding(std::string_view name, Node type);

// ---- Statements ----

Node block(Nodes statements = {});
Node branch(Node condition, Node then, Node otherwise);
Node panic(std::string_view message);
// A call, within a `let` if there are bindings for its results.
Node call(std::string_view callee, Nodes arguments, Nodes results = {});

// ---- Items ----

// A clause with no expressions is left out.
struct Contract {
  Nodes parameters;  // bindings
  Nodes preconditions;
  Nodes postconditions;
};

Node spec(std::string_view name, Contract contract, Nodes results, Effects effects);
Node def(std::string_view name, Nodes statements);
Node lemma(std::string_view name, Contract contract, Nodes statements = {});
Node ghost_fn(std::string_view name, Nodes parameters, Node result, Node body);
Node module(std::string_view name, Node header, Nodes items);

// ---- Trees and text ----

// A tree whose source, under this name, is the node's canonical text. Null if the node is deeper
// than kMaxDepth, or its text longer than kMaxSourceBytes.
TreePtr to_tree(const Node& root, std::string source_name, Subset subset);
// The same, but what was copied from `original` keeps its span. The source is the original's text
// and then the canonical text, where the spans of all other nodes lie. Caches know a tree by its
// source, so two trees must never share one.
TreePtr to_tree(const Node& root, const Tree& original);

// The change to a term's source that puts `replacement` in its place. It keeps the layout of the
// parts that stay or only move.
Splice splice_for(Term term, const Node& replacement);

}  // namespace b17::build
