// Writes through a place.
#pragma once

#include <cstddef>
#include <string>

#include "emit/expressions.hpp"
#include "emit/text.hpp"

namespace b17::backend_rust {

// A write evaluates all its indexes, then its value, and only then checks from the root down.
// Naming those operands first gives that order, and lets them read the root that it borrows.
class Place {
 public:
  explicit Place(const Context& context) : context_(context), expressions_(context) {}

  // Each adds the `let`s that the write needs to `out`, and gives the write as an expression.
  std::string assign(Lines& out, const ir::Assign& write);
  std::string replace(Lines& out, const ir::Replace& write);
  std::string push(Lines& out, Term origin, const ir::Push& write);

  // The place, to be written, and a mutable reference to it.
  Code path(const ir::Expr& place, std::string_view checked_access = "at_mut") const;
  std::string reference(const ir::Expr& place) const;
  // Whether Rust may take an expression to borrow from the place's variable.
  bool is_read_by(const ir::Expr& place, const ir::Expr& expr) const;

 private:
  bool is_same(const ir::Expr& place, const ir::Expr& read) const;
  void name_indexes(Lines& out, const ir::Expr& place);
  std::string value_for(Lines& out, const ir::Expr& place, const ir::Expr& value, Type type) const;

  Context context_;
  Expressions expressions_;
  std::size_t named_indexes_ = 0;
};

}  // namespace b17::backend_rust
