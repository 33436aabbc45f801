// Which runtime checks a build keeps, and which `ensures` clauses it may not rely on.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>

#include "b17/family.hpp"
#include "b17/ir.hpp"
#include "b17/stages/verifier.hpp"

namespace b17::backend_rust {

// Why a clause is outside the closure, from the least to the most alarming.
enum class Doubt : std::uint8_t { RestsOnUnproved, Unproved, Refuted };

class Checks {
 public:
  // Keeps every one.
  Checks() = default;
  // Drops those whose goals are all in the closure. A proof assumes its def's `requires`, so a def
  // keeps its checks if the module itself may call it without them.
  explicit Checks(const Verification& verification);
  // Keeps every one, but knows which clauses are in doubt.
  static Checks keeping_all(const Verification& verification);

  bool keeps(Term node, Family family) const { return !dropped_.contains(key(node, family)); }
  bool keeps(const ir::Expr& expr) const {
    const auto* operation = expr.as<ir::Operation>();
    return operation != nullptr && operation->check && keeps(expr.origin, *operation->check);
  }
  // Whether callers owe each function its `requires`.
  bool rests_on_proofs() const { return rests_on_proofs_; }
  // Nothing if the `ensures` clause is proved, or if nothing was verified.
  std::optional<Doubt> doubt_about(Term clause) const;

 private:
  using Key = std::tuple<const Tree*, TermId, Family>;
  static Key key(Term node, Family family) { return {&node.tree(), node.id(), family}; }

  std::set<Key> dropped_;
  bool rests_on_proofs_ = false;
  std::map<std::string, Doubt> doubts_;  // by node path, which no rewriter changes in a spec
};

}  // namespace b17::backend_rust
