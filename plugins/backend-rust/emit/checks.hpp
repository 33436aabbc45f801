// Which runtime checks a build keeps, and which `ensures` clauses it may not rely on.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "b17/family.hpp"
#include "b17/ir.hpp"
#include "b17/stages/running.hpp"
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

  bool keeps(Term node, Family family) const;
  bool keeps(const ir::Expr& expr) const {
    const auto* operation = expr.as<ir::Operation>();
    return operation != nullptr && operation->check && keeps(expr.origin, *operation->check);
  }
  // Whether callers owe each function its `requires`.
  bool rests_on_proofs() const { return rests_on_proofs_; }
  // Whether it drops every check of the item and of all that the item reaches. Its code may then be
  // arranged by what its contracts say.
  bool is_complete(const Item& item) const { return rests_on_proofs_ && !is_in_doubt(item); }
  // Whether it was verified, and it or something that it reaches has a goal outside the closure.
  bool is_in_doubt(const Item& item) const { return incomplete_.contains(&item); }
  // Works out the constant vectors of integers that Rust can't compute as it compiles.
  void compute_tables(const ModulePtr& module, Evaluator& evaluator);
  // The elements of such a constant, or null.
  const Values* table_of(const Item& constant) const;
  // Whether the module was verified at all.
  bool is_assessed() const { return is_assessed_; }
  // Nothing if the `ensures` clause is proved, or if nothing was verified.
  std::optional<Doubt> doubt_about(Term clause) const;

 private:
  using Key = std::tuple<const Tree*, TermId, Family>;
  static Key key(Term node, Family family) { return {&node.tree(), node.id(), family}; }

  std::set<Key> dropped_;
  std::set<const Tree*> trusted_;  // the standard library, which was proved before it was installed
  std::vector<Term> exposed_;      // its bodies that may be entered with a false `requires`
  bool rests_on_proofs_ = false;
  std::set<const Item*> incomplete_;
  bool is_assessed_ = false;
  std::map<const Item*, Values> tables_;
  std::map<std::string, Doubt> doubts_;  // by node path, which no rewriter changes in a spec
};

}  // namespace b17::backend_rust
