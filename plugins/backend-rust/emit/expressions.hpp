// Runtime expressions as Rust.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "b17/module.hpp"
#include "emit/checks.hpp"
#include "emit/layout.hpp"
#include "emit/rows.hpp"

namespace b17::backend_rust {

// How tightly an expression holds together, loosest first.
enum class Binds : std::uint8_t { Braces, Or, And, Comparison, Sum, Product, Prefix, Postfix };

// What every part of the emitter reads.
struct Context {
  const Module& module;
  const Layout& layout;
  const Checks& checks;
  const Rows& rows;
};

class Expressions {
 public:
  explicit Expressions(const Context& context) : context_(context) {}

  // In parentheses if it binds less tightly than `least`.
  std::string write(Term term, Binds least = Binds::Braces) const;
  // `[i as usize]`, for an index that needs no check of ours.
  std::string subscript(Term index) const;
  // `.get_left("def …")` or `.mut_left("def …")`, which give a reference to a Field.
  std::string accessor(Term field, std::string_view prefix) const;
  // The pattern of a Case. A boxed field's name is bound to the box.
  std::string pattern(Term pattern) const;

 private:
  struct Code {
    std::string text;
    Binds binds = Binds::Postfix;
  };

  Code code(Term term) const;
  Code integer(Term literal) const;
  Code infix(Term term, std::string_view symbol, Binds binds) const;
  Code comparison(Term term) const;
  Code arithmetic(Term term, Family family, std::string_view function, Binds binds) const;
  Code negation(Term term) const;
  Code element(Term term) const;
  Code empty_vector(Term term) const;
  Code build(Term term) const;
  Code construct(Term term) const;
  Code match(Term term) const;
  // Something to call a method on, which may as well be a reference.
  std::string receiver(Term term) const;
  bool type_is_given(Term term) const;

  Context context_;
};

// The node's ID as a string literal.
std::string site(Term node);

}  // namespace b17::backend_rust
