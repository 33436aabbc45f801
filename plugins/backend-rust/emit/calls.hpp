// Call statements, with their arguments arranged so that Rust's borrow checker accepts them.
#pragma once

#include <string>
#include <vector>

#include "emit/expressions.hpp"
#include "emit/text.hpp"
#include "emit/writes.hpp"

namespace b17::backend_rust {

// Gives a name to the temporary that a part lies in, so that a reference to the part may be kept.
void name_temporary(Lines& out, const Context& context, const ir::Expr& part);

class CallWriter {
 public:
  CallWriter(Lines& out, const Context& context, const ir::Call& call);

  // Adds the `let`s that the call needs, and gives it as an expression.
  std::string start(Term origin);
  // Adds what must follow the call.
  void finish();
  bool must_finish() const { return !taken_out_.empty(); }

 private:
  void name_arguments();
  void take_out_rivals();
  std::string intrinsic(Term origin) const;

  Lines& out_;
  Context context_;
  Expressions expressions_;
  Place place_;
  const ir::Call& call_;
  std::vector<const ir::Expr*> lent_;       // places
  std::vector<const ir::Expr*> taken_out_;  // likewise
};

}  // namespace b17::backend_rust
