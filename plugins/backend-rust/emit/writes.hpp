// Writes through a place: `set-idx`, `push` and `replace`.
#pragma once

#include <string>
#include <unordered_map>

#include "emit/expressions.hpp"
#include "emit/text.hpp"

namespace b17::backend_rust {

// A write evaluates all its indexes, then its value, and only then checks from the root down.
// Naming those operands first gives that order, and lets them read the root that it borrows.
class Write {
 public:
  // Adds the `let`s that the write needs to `out`.
  Write(Lines& out, const Context& context, Term write);

  // The write itself, as an expression.
  std::string text() const;

 private:
  void name_indexes(Lines& out, Term place);
  void name_index(Lines& out, Term index);
  bool value_needs_name() const;
  std::string operand(Term term) const;
  // Something to call a method on: the place itself, or a reference to it.
  std::string path(Term place) const;
  std::string element(Term access, std::string_view method) const;
  std::string reference(Term place) const;
  bool is_checked(Term access) const { return context_.checks.keeps(access, Family::Bounds); }

  Context context_;
  Expressions expressions_;
  Term write_;
  std::unordered_map<Term, std::string> names_;
};

}  // namespace b17::backend_rust
