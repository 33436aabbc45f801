// The values that a quantifier's binders must take for a run to decide it.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "b17/ir.hpp"

namespace b17::backend_rust {

// An expression over earlier binders, plus a number.
struct Limit {
  const ir::Expr* expr = nullptr;  // if null, the end of the binder's type
  std::int64_t offset = 0;
};

// It may hold more values than the guard admits, since the whole body is tested on each.
struct BinderRange {
  const Variable* binder = nullptr;
  std::vector<const ir::Expr*> guards;  // on earlier binders alone; a limit may need them
  const ir::Expr* sequence = nullptr;   // whose elements it takes; or else:
  Limit least;
  Limit most;
  const Variable* follows = nullptr;  // it need go no further than 1 past this binder
};

struct Enumeration {
  std::vector<BinderRange> ranges;  // the outermost first
  // The guards of a `forall` imply its claim. Those of an `exists` are its whole body.
  std::vector<const ir::Expr*> guards;
  const ir::Expr* claim = nullptr;
};

// Nothing if a binder's guard leaves it more than a small type's values.
std::optional<Enumeration> enumerate(const ir::Quantifier& quantifier);

}  // namespace b17::backend_rust
