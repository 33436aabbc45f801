// Which signed integers of a proved function are never negative. Rust's optimiser drops a bounds
// test only after an unsigned comparison, and unsigned division is the cheaper.
#pragma once

#include <unordered_set>

#include "b17/ir.hpp"

namespace b17::backend_rust {

class Signs {
 public:
  // Knows nothing.
  Signs() = default;
  // It trusts the function's `requires`, invariants and asserts, and that nothing overflows.
  explicit Signs(const ir::Function& function);

  // Whether a runtime expression of the function is at least 0 whenever it is evaluated.
  bool is_natural(const ir::Expr& expr) const { return naturals_.contains(&expr); }

  bool is_natural_on_entry(const Variable& parameter) const {
    return parameters_.contains(&parameter);
  }

 private:
  std::unordered_set<const ir::Expr*> naturals_;
  std::unordered_set<const Variable*> parameters_;
};

}  // namespace b17::backend_rust
