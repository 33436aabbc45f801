// A `requires` as Rust that decides it. Integers are i128, and all else but a bool is a
// `guard::Value`. The code gives up with `?` on what is undefined or too large.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "b17/stages/lowering.hpp"
#include "emit/layout.hpp"
#include "emit/text.hpp"

namespace b17::backend_rust {

struct ClauseTest {
  std::string code;                  // a bool, which may use the `guard::Test` named `_test`
  std::set<const Variable*> needed;  // the parameters that it reads under their `ghost_name`
  std::set<const Item*> applied;     // the ghost functions that it names
};

// `_v3`.
std::string ghost_name(const Variable& variable);
// What that name is bound to, given a reference to the parameter.
std::string ghost_view(Type type, const std::string& reference);

class ClauseCompiler {
 public:
  // `runnable` are the specs that the Rust holds.
  ClauseCompiler(const Lowerer& lowerer, const Layout& layout, std::set<const Item*> runnable);

  // Nothing if no run can decide it, as for a quantifier with no bounds, a map or an extern.
  std::optional<ClauseTest> compile(const ir::Function& function, const ir::Expr& clause);
  // The functions that these need, directly or not.
  void write_functions(Lines& out, std::set<const Item*> applied) const;

 private:
  friend class GhostWriter;

  struct GhostFunction {
    std::size_t number = 0;
    ir::Function lowered;
    std::optional<ClauseTest> body;  // nothing if it can't run
  };

  const GhostFunction& function_of(const Item& item);
  std::set<const Item*> with_applied(std::set<const Item*> applied) const;

  const Lowerer& lowerer_;
  const Layout& layout_;
  std::set<const Item*> runnable_;
  std::map<const Item*, GhostFunction> functions_;
};

}  // namespace b17::backend_rust
