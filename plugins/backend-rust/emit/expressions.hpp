// Runtime expressions as Rust.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "b17/ir.hpp"
#include "emit/checks.hpp"
#include "emit/layout.hpp"
#include "emit/rows.hpp"

namespace b17::backend_rust {

// How tightly an expression holds together, loosest first.
enum class Binds : std::uint8_t { Braces, Or, And, Comparison, Sum, Product, Prefix, Postfix };

// Whether the Rust around an expression fixes its type. If not, Rust takes a number for an i32,
// and can't tell what an empty vector or a `None` would hold.
enum class Typed : bool { No, Yes };

// What every part of the emitter reads while it writes one function.
struct Context {
  const Layout& layout;
  const Checks& checks;
  const ir::Function& function;
  const Rows& rows;
};

class Expressions {
 public:
  explicit Expressions(const Context& context) : context_(context) {}

  // In parentheses if it binds less tightly than `least`.
  std::string write(const ir::Expr& expr, Typed typed, Binds least = Binds::Braces) const;
  // As an argument of a function that takes an index.
  std::string index(const ir::Expr& expr) const;
  // `[i as usize]`, for an index that needs no check of ours.
  std::string subscript(const ir::Expr& expr) const;
  // `.0` for a tuple's part. For a field, `.get_left("def …")` or `.mut_left("def …")`, which give
  // a reference.
  static std::string projection(const ir::Expr& expr, std::string_view prefix);
  // A boxed field's name is bound to the box.
  std::string pattern(const ir::Pattern& pattern, Type subject) const;
  // Whether the Rust of this Element or Project starts from a reference.
  bool gives_reference(const ir::Expr& expr) const;

 private:
  struct Code {
    std::string text;
    Binds binds = Binds::Postfix;
  };

  // There is one of these for each form of expression.
  static Code code(const ir::Expr& expr, const ir::Number& number, Typed typed);
  static Code code(const ir::Expr& expr, const ir::Boolean& boolean, Typed typed);
  Code code(const ir::Expr& expr, const ir::Read& read, Typed typed) const;
  Code code(const ir::Expr& expr, const ir::Operation& operation, Typed typed) const;
  Code code(const ir::Expr& expr, const ir::ShortCircuit& logic, Typed typed) const;
  Code code(const ir::Expr& expr, const ir::Conditional& choice, Typed typed) const;
  Code code(const ir::Expr& expr, const ir::Cases& cases, Typed typed) const;
  Code code(const ir::Expr& expr, const ir::BuildSequence& build, Typed typed) const;
  static Code code(const ir::Expr& expr, const ir::Quantifier& quantifier, Typed typed);
  static Code code(const ir::Expr& expr, const ir::BuildSet& build, Typed typed);
  static Code code(const ir::Expr& expr, const ir::Apply& apply, Typed typed);

  Code infix(const ir::Operation& operation, std::string_view symbol, Binds binds) const;
  Code arithmetic(const ir::Expr& expr, std::string_view function, std::string_view symbol,
                  Binds binds) const;
  Code negation(const ir::Expr& expr) const;
  Code element(const ir::Expr& expr) const;
  Code project(const ir::Expr& expr) const;
  Code vector(const ir::Expr& expr, Typed typed) const;
  Code construct(const ir::Expr& expr, Typed typed) const;
  // Something to call a method on, which may as well be a reference.
  std::string receiver(const ir::Expr& expr) const;

  Context context_;
};

// A variable, a number or a truth value, which can be read twice and in any order.
bool is_atom(const ir::Expr& expr);
// The node's ID as a string literal.
std::string site(Term node);

}  // namespace b17::backend_rust
