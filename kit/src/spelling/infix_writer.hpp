// Writes a resolved term as one line of infix text, with the sugar that resolves to it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "b17/kit/term_builder.hpp"

namespace b17::infix {

using build::Node;
using build::Nodes;
using NodeRun = std::span<const Node>;

// The levels of the grammar, loosest first.
enum class Precedence : std::uint8_t {
  Iff,
  Implies,
  Or,
  And,
  Compare,
  BitOr,
  BitXor,
  BitAnd,
  Shift,
  Sum,
  Product,
  Cast,
  Unary,
  Postfix,
};

struct Operator {
  Kind kind;
  std::string_view symbol;
  Precedence precedence;
};
// Null unless the kind is written between its two operands, in their order.
const Operator* find_operator(Kind kind);
const Operator* find_operator(std::string_view symbol);

inline NodeRun children_from(const Node& node, std::size_t first) {
  return NodeRun(node.children()).subspan(first);
}
// The first child of this kind, or no node.
Node child_of(const Node& node, Kind kind);
// Whether it may be evaluated once in place of twice, as a chain and `+=` do.
bool is_repeatable(const Node& node);
// The operands of nested `and`s, or of nested `or`s.
void collect_operands(const Node& node, Kind kind, Nodes& operands);

class Writer {
 public:
  // In ghost code, a `let` needs no `ghost`.
  explicit Writer(bool is_in_ghost_code = false) : is_in_ghost_code_(is_in_ghost_code) {}

  std::string text() && { return std::move(out_); }

  // Any node.
  void write(const Node& node);
  // A quantifier reaches as far right as it can, so it needs parentheses unless it `is_last`.
  void expression(const Node& node, Precedence floor = Precedence::Iff, bool is_last = true);
  void statement(const Node& node);
  void block(NodeRun statements);
  // A spec and the def that follows it become one `fn`.
  void items(NodeRun items, std::string_view separator);
  void header(const Node& module);

 private:
  template <typename Each>
  void list(NodeRun nodes, std::string_view separator, Each each) {
    for (const Node& node : nodes) {
      if (&node != nodes.data()) out_ += separator;
      each(node);
    }
  }
  void commas(NodeRun nodes);
  void enclosed(std::string_view opener, NodeRun nodes, std::string_view closer);

  // infix_pieces.cpp
  void name(const Node& atom);
  void integer(const Node& atom);
  void type(const Node& node);
  void pattern(const Node& node);
  void piece(const Node& node);
  void range(const Node& from, const Node& to, bool is_closed);
  void open_brace();

  // infix_expressions.cpp
  void form(const Node& node, bool is_last);
  void operation(const Node& node, bool is_last);
  void prefixed(const Node& node, std::string_view symbol);
  void call(const Node& node);
  void method(const Node& node, std::string_view method_name);
  void index(const Node& subject, const Node& key);
  void slice(const Node& subject, const Node& from, const Node& to);
  void choice(const Node& node);
  void comprehension(const Node& node);

  // infix_conditions.cpp
  void conjunction(NodeRun conjuncts, bool is_last);
  // These write from the binders on, and the second gives the guards that no binder took.
  void quantified(const Node& node);
  NodeRun binders(const Node& bindings, NodeRun guards);

  // infix_statements.cpp
  void statements(NodeRun nodes);
  void let(const Node& node, const Node& bound, const Node& type, const Node& value,
           bool is_mutable);
  void let_of_call(const Node& node);
  void assignment(const Node& place, const Node& value, bool is_ghost);
  void branch(const Node& node);
  void loop(const Node& node, std::size_t first_clause);
  void arm(const Node& node);
  void forall_statement(const Node& node);

  // infix_items.cpp
  void use(const Node& node);
  void item(const Node& node, const Node& def);
  void data(const Node& node);
  void signature(const Node& node, NodeRun parameters);
  void clauses(NodeRun parts);

  std::string out_;
  bool is_in_ghost_code_;
};

}  // namespace b17::infix
