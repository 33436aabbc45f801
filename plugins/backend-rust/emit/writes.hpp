// Writes through a place.
#pragma once

#include <string>
#include <unordered_map>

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

  // A mutable reference to a place.
  std::string reference(const ir::Expr& place) const;

 private:
  void name_indexes(Lines& out, const ir::Expr& place);
  std::string value_for(Lines& out, const ir::Expr& place, const ir::Expr& value, Type type) const;
  // Something to call a method on: the place itself, or a reference to it.
  std::string path(const ir::Expr& place, std::string_view checked_access = "at_mut") const;

  Context context_;
  Expressions expressions_;
  std::unordered_map<const ir::Expr*, std::string> names_;
};

}  // namespace b17::backend_rust
