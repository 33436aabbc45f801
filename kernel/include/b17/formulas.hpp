// Many-sorted first-order formulas, in the part of SMT-LIB that every solver shares.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "b17/support/integer.hpp"

namespace b17::smt {

enum class SortId : std::uint32_t {};
enum class FunctionId : std::uint32_t {};
enum class Expr : std::uint32_t {};
using Exprs = std::vector<Expr>;

// Ids are dense, so a table about them is a vector.
template <typename Id>
constexpr std::size_t index(Id id) {
  return static_cast<std::size_t>(id);
}

inline constexpr SortId kBool{0};
inline constexpr SortId kInt{1};

enum class SortKind : std::uint8_t { Bool, Int, Opaque, Array, Datatype, BitVector };

struct Sort {
  SortKind kind = SortKind::Opaque;
  std::vector<SortId> arguments;                  // an Array's index and value
  std::vector<std::vector<SortId>> constructors;  // a Datatype's, each with its fields
  std::string label;                              // labels are for people and decide nothing
  std::uint32_t width = 0;                        // a BitVector's
};

struct Function {
  std::vector<SortId> parameters;  // none, for a constant
  SortId result = kBool;
  std::string label;
};

enum class Op : std::uint8_t {
  True,
  False,
  Number,
  Bound,  // `first` is its level. An inner quantifier may bind the same one again
  Apply,  // `first` is the function
  Not,
  And,  // two operands or more
  Or,   // two operands or more
  Implies,
  Ite,
  Equal,
  Less,
  LessEqual,
  Add,
  Subtract,
  Multiply,
  Negate,
  Div,  // as in SMT-LIB, by a positive Number
  Mod,  // likewise
  Select,
  Store,
  Construct,  // `first` is the constructor
  Test,       // `first` is the constructor
  Project,    // `first` is the constructor, `second` its field
  Trigger,    // terms that must all be present for its quantifier to fire
  Forall,     // `first` Bound variables, `second` Triggers, then the body
  Exists,     // likewise
  BitVector,  // `first` is a BitVectorOp. Only for a solver with a Rung::bit_vector_budget
};

// As in SMT-LIB's QF_BV. Two operands have one width, but for those of Concat.
enum class BitVectorOp : std::uint8_t {
  Literal,  // of its operand, a Number that fits the width and is not negative
  Not,
  Negate,
  And,
  Or,
  Xor,
  Add,
  Subtract,
  Multiply,
  Divide,     // unsigned
  Remainder,  // unsigned
  ShiftLeft,
  ShiftRight,
  ShiftRightSigned,
  Less,
  LessSigned,
  Concat,   // the high part first
  Extract,  // `second` is the lowest bit that is kept
  ZeroExtend,
  SignExtend,
};

struct Node {
  Op op = Op::True;
  bool ground = true;  // no Bound variable occurs in it, free or not
  SortId sort = kBool;
  std::uint32_t first = 0;
  std::uint32_t second = 0;
  std::uint32_t operand_start = 0;
  std::uint32_t operand_count = 0;
};

struct Quantifier {
  std::span<const Expr> variables;
  std::span<const Expr> triggers;
  Expr body{};
};

// Owns sorts, functions and expressions. An expression comes after its operands, so one pass in
// order visits all without recursion. Builders share equal expressions, fold constants, and throw
// Fault on operands of the wrong sort. Building invalidates references and spans.
class Formulas {
 public:
  Formulas();

  const std::vector<Sort>& sorts() const { return sorts_; }
  const std::vector<Function>& functions() const { return functions_; }
  std::size_t size() const { return nodes_.size(); }
  const Sort& sort(SortId id) const { return sorts_[index(id)]; }
  const Function& function(FunctionId id) const { return functions_[index(id)]; }
  const Node& node(Expr expr) const { return nodes_[index(expr)]; }
  Op op(Expr expr) const { return node(expr).op; }
  SortId sort_of(Expr expr) const { return node(expr).sort; }
  std::span<const Expr> operands(Expr expr) const {
    return {operands_.data() + node(expr).operand_start, node(expr).operand_count};
  }
  const Integer& number_of(Expr expr) const { return numbers_[node(expr).first]; }
  Quantifier quantifier(Expr expr) const;

  // A Datatype is added first and given its constructors later, since it may mention itself.
  SortId add_sort(Sort sort);
  void define_constructors(SortId datatype, std::vector<std::vector<SortId>> constructors);
  SortId array_sort(SortId key, SortId value);
  FunctionId add_function(Function function);

  Expr truth(bool value);
  Expr number(const Integer& value);
  Expr bound(SortId sort, std::uint32_t level);
  Expr constant(SortId sort, std::string label);  // a new one
  Expr apply(FunctionId function, const Exprs& arguments);
  Expr negation(Expr operand);
  Expr conjunction(const Exprs& operands);
  Expr disjunction(const Exprs& operands);
  Expr implies(Expr premise, Expr conclusion);
  Expr ite(Expr condition, Expr then, Expr otherwise);
  Expr equal(Expr left, Expr right);
  Expr less(Expr left, Expr right);
  Expr less_equal(Expr left, Expr right);
  Expr add(Expr left, Expr right);
  Expr subtract(Expr left, Expr right);
  Expr multiply(Expr left, Expr right);
  Expr negate(Expr operand);
  Expr div(Expr dividend, const Integer& positive_divisor);
  Expr mod(Expr dividend, const Integer& positive_divisor);
  Expr select(Expr array, Expr key);
  Expr store(Expr array, Expr key, Expr value);
  Expr construct(SortId datatype, std::uint32_t constructor, const Exprs& fields);
  Expr test(std::uint32_t constructor, Expr value);
  Expr project(std::uint32_t constructor, std::uint32_t field, Expr value);
  // With no variables, the body itself. With no triggers, the solver picks its own.
  Expr forall(const Exprs& variables, Expr body, const std::vector<Exprs>& triggers = {});
  Expr exists(const Exprs& variables, Expr body);

  SortId bit_vector_sort(std::uint32_t width);
  std::uint32_t width_of(Expr expr) const { return sort(sort_of(expr)).width; }
  bool has_bit_vectors() const;
  Expr bit_vector(const Integer& value, std::uint32_t width);  // the value's low bits
  // Any operation whose operands decide its sort.
  Expr bit_vector(BitVectorOp op, const Exprs& operands);
  Expr extract(Expr operand, std::uint32_t lowest, std::uint32_t width);
  Expr extend(Expr operand, bool is_signed, std::uint32_t width);

  // The operation of `like` on other operands of the same sorts. It is shared, but not folded.
  Expr rebuild(Expr like, const Exprs& operands);

  // Adds a node as it stands, neither shared nor folded nor checked: for copying and decoding.
  Expr append(Node node, std::span<const Expr> operands);
  Expr append_number(Integer value);

 private:
  Expr intern(Node node, std::span<const Expr> operands);
  Expr intern(Op op, SortId sort, std::initializer_list<Expr> operands);
  Expr junction(Op op, const Exprs& operands);
  Expr quantify(Op op, const Exprs& variables, Expr body, const std::vector<Exprs>& triggers);
  std::optional<Expr> fold(Op op, Expr left, Expr right);
  void expect(Expr expr, SortId sort) const;
  std::size_t hash_of(Expr expr) const;
  bool same(Expr left, Expr right) const;
  Expr share_last();

  std::vector<Sort> sorts_;
  std::vector<Function> functions_;
  std::vector<Node> nodes_;
  std::vector<Expr> operands_;
  std::vector<Integer> numbers_;
  std::vector<std::uint32_t> table_;  // open addressing over nodes_; 0 is free, else index + 1
  std::size_t indexed_ = 0;           // how many nodes the table holds
};

// The sorts in an order fit for declaring them. Datatypes that mention each other share a group.
std::vector<std::vector<SortId>> declaration_order(const Formulas& formulas);

// For each expression, the Bound variables that are free in it, in ascending order.
std::vector<Exprs> free_variables(const Formulas& formulas);

}  // namespace b17::smt
