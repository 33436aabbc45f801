// Runtime expressions as Rust.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <variant>

#include "b17/ir.hpp"
#include "emit/checks.hpp"
#include "emit/layout.hpp"
#include "emit/locals.hpp"
#include "emit/rows.hpp"
#include "facts/signs.hpp"

namespace b17::backend_rust {

// How tightly an expression holds together, loosest first. A cast binds more tightly than this in
// Rust, but a `<` after its type would open type arguments.
enum class Binds : std::uint8_t {
  Braces,
  Cast,
  Or,
  And,
  Comparison,
  BitOr,
  BitXor,
  BitAnd,
  Shift,
  Sum,
  Product,
  Prefix,
  Postfix
};

// Whether the Rust around an expression fixes its type. If not, Rust takes a number for an i32,
// and can't tell what an empty vector or a `None` would hold.
enum class Typed : bool { No, Yes };

// How a constant is kept: as a `const`, as a `static` array, or made when it is first used.
enum class Constant : std::uint8_t { Plain, Table, Computed };

// What is known of the functions that a function may call.
struct Callees {
  std::unordered_map<const Item*, Constant> constants;
  std::unordered_set<const Item*> runnable;
};

// What every part of the emitter reads while it writes one function.
struct Context {
  const Layout& layout;
  const Checks& checks;
  const Callees& callees;
  const ir::Function& function;
  const Rows& rows;
  const Signs& signs;
  Locals& locals;
  Needs& needs;

  bool is_complete() const { return checks.is_complete(*function.instance.item); }
};

struct Code {
  std::string text;
  Binds binds = Binds::Postfix;
  // If the text is `*` and a reference: that reference, on which a method can be called.
  std::string reference;
  bool is_shared = false;  // that reference is a `&` to exactly the expression's Rust type

  // In parentheses if it binds less tightly than `least`.
  std::string at(Binds least) const { return binds < least ? "(" + text + ")" : text; }
  std::string receiver() const { return reference.empty() ? at(Binds::Postfix) : reference; }
  static Code behind(const std::string& reference, bool is_shared) {
    return {"*" + reference, Binds::Prefix, reference, is_shared};
  }
};

// Each expression is written as a value or a place of its own type, so a slice is `*s`.
class Expressions {
 public:
  explicit Expressions(const Context& context) : context_(context) {}

  // ---- expressions.cpp ----
  Code code(const ir::Expr& expr, Typed typed) const;
  std::string write(const ir::Expr& expr, Typed typed, Binds least = Binds::Braces) const {
    return code(expr, typed).at(least);
  }
  std::string argument(const ir::Expr& expr, Typed typed) const;
  // The function's name, with its types if the arguments don't fix them.
  std::string callee(Term origin, const ir::Callee& callee) const;
  // Takes the value from behind a mutable reference, until another is put there.
  std::string vacate(const std::string& reference, Type type) const;

  // ---- numbers.cpp ----
  // As an argument of a function that takes any integer.
  std::string index(const ir::Expr& expr) const;
  // `i as usize`, for an index that needs no check of ours.
  std::string position(const ir::Expr& expr) const;
  // Rust's own operator for an operation that needs no check, or nothing.
  std::string_view plain_operator(const ir::Expr& expr) const;
  // Whether two i64 are never negative, and Rust can't see that for itself.
  bool gains_unsigned(const ir::Expr& left, const ir::Expr& right) const;
  bool divides_unsigned(const ir::Expr& expr) const;
  // Of an integer that is not negative. It binds as tightly as a method call.
  std::string as_u64(const ir::Expr& expr, Typed typed) const;

  // ---- parts.cpp ----
  // One step of a place, from the Rust of the whole. `writing` is empty for a read, and else the
  // method that checks an index.
  Code step(const ir::Expr& expr, const Code& whole, std::string_view writing) const;
  // A shared reference, to a slice if `wanted` is one.
  std::string borrow(const ir::Expr& expr, Type wanted) const;
  std::string borrow_as_slice(const ir::Expr& expr) const;
  // Whether it names a value that stays where it is, and that can't be copied.
  bool is_in_place(const ir::Expr& expr) const;
  // Whether it is a sequence that is no `Vec` in Rust. A vector is that only if it is static.
  bool is_unsized(const ir::Expr& expr) const;

 private:
  // There is one of these for each form of expression.
  Code form(const ir::Expr& expr, const ir::Number& number, Typed typed) const;
  static Code form(const ir::Expr& expr, const ir::Boolean& boolean, Typed typed);
  Code form(const ir::Expr& expr, const ir::Read& read, Typed typed) const;
  Code form(const ir::Expr& expr, const ir::Operation& operation, Typed typed) const;
  Code form(const ir::Expr& expr, const ir::ShortCircuit& logic, Typed typed) const;
  Code form(const ir::Expr& expr, const ir::Conditional& choice, Typed typed) const;
  Code form(const ir::Expr& expr, const ir::Cases& cases, Typed typed) const;
  Code form(const ir::Expr& expr, const ir::BuildSequence& build, Typed typed) const;
  Code form(const ir::Expr& expr, const ir::Apply& apply, Typed typed) const;
  static Code form(const ir::Expr& expr, const ir::Quantifier& quantifier, Typed typed);
  static Code form(const ir::Expr& expr, const ir::BuildSet& build, Typed typed);
  Code vector(const ir::Expr& expr, Typed typed) const;
  Code construct(const ir::Expr& expr, Typed typed) const;

  // numbers.cpp
  Code infix(const ir::Operation& operation, std::string_view symbol, Binds binds) const;
  Code arithmetic(const ir::Expr& expr, std::string_view function, Binds binds, Typed typed) const;
  Code negation(const ir::Expr& expr) const;
  Code method(const ir::Expr& expr, std::string_view name) const;
  Code shift(const ir::Expr& expr, std::string_view rotation) const;
  Code conversion(const ir::Expr& expr) const;

  // parts.cpp
  Code field(const ir::Expr& expr, const Code& whole, bool is_written) const;
  Code slice(const ir::Expr& expr, const Code& whole, bool is_written) const;
  Code comparison(const ir::Operation& operation) const;
  Code search(const ir::Operation& operation) const;
  Code clone(const ir::Expr& original) const;
  Code first_operand(const ir::Operation& operation) const;
  std::string borrow_any(const ir::Expr& expr) const;

  Context context_;
};

// `<=` and the like; empty for any other operation.
std::string_view comparison_symbol(ir::Op op);
// A variable, a number or a truth value, which can be read twice and in any order.
bool is_atom(const ir::Expr& expr);
// Rust knows its type without looking further.
bool has_own_type(const ir::Expr& expr);
// Its operation if it is an element, a field or a slice of its first operand; or null.
const ir::Operation* as_step(const ir::Expr& expr);
// What those steps start from.
const ir::Expr& whole_of(const ir::Expr& expr);
inline const ir::Operation& operation_of(const ir::Expr& expr) {
  return std::get<ir::Operation>(expr.form);
}
// The node's ID as a string literal.
std::string site(Term node);

}  // namespace b17::backend_rust
