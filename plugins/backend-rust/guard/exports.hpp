// The guarded entry points of a crate or a library: each tests its `requires`, and lets no panic
// out.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "emit/checks.hpp"
#include "emit/locals.hpp"
#include "guard/clauses.hpp"

namespace b17::backend_rust {

// One conjunct of a `requires`.
struct Requirement {
  enum class Status : std::uint8_t { Tested, Invariant, Owed };
  Status status = Status::Owed;
  std::string text;
  ClauseTest test;  // if it is tested

  // A sentence for documentation, without the clause.
  std::string_view note() const;
};

struct Export {
  const ir::Function* function = nullptr;
  std::string name;  // it ends in `_unchecked` if a requirement is owed
  std::vector<Requirement> requirements;

  const Item& item() const { return *function->instance.item; }
};

// The public functions of the user's own modules, of which it has a Rust function for each.
bool is_for_export(const Module& module, const Item& item);

class Guards {
 public:
  Guards(const Lowerer& lowerer, const Layout& layout, const Checks& checks,
         const std::vector<ir::Function>& functions);

  // It leaves out what touches the outside world.
  const std::vector<Export>& exports() const { return exports_; }
  // The body of the module `guarded`, which expects `guard` and the functions beside it.
  std::string source(const Needs& needs) const;

 private:
  Requirement requirement(const ir::Function& function, const ir::Expr& clause);
  void write_export(Lines& out, const Export& entry, const Needs& needs) const;
  void write_shapes(Lines& out) const;

  const Layout& layout_;
  const Checks& checks_;
  const std::vector<ir::Function>& functions_;
  ClauseCompiler compiler_;
  std::vector<Export> exports_;
};

}  // namespace b17::backend_rust
