// Which runtime checks a build keeps.
#pragma once

#include <set>
#include <tuple>

#include "b17/family.hpp"
#include "b17/ir.hpp"
#include "b17/stages/verifier.hpp"

namespace b17::backend_rust {

class Checks {
 public:
  // Keeps every one.
  Checks() = default;
  // Drops those whose goals are all in the closure. A proof assumes its def's `requires`, so a def
  // keeps its checks if the module itself may call it without them.
  explicit Checks(const Verification& verification);

  bool keeps(Term node, Family family) const { return !dropped_.contains(key(node, family)); }
  bool keeps(const ir::Expr& expr) const {
    const auto* operation = expr.as<ir::Operation>();
    return operation != nullptr && operation->check && keeps(expr.origin, *operation->check);
  }
  // Whether callers owe each function its `requires`.
  bool rests_on_proofs() const { return rests_on_proofs_; }

 private:
  using Key = std::tuple<const Tree*, TermId, Family>;
  static Key key(Term node, Family family) { return {&node.tree(), node.id(), family}; }

  std::set<Key> dropped_;
  bool rests_on_proofs_ = false;
};

}  // namespace b17::backend_rust
