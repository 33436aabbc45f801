// Expressions as they read in a goal, and a callee's clause as it reads at a call.
#pragma once

#include <string>
#include <string_view>

#include "b17/ir.hpp"
#include "b17/kit/term_builder.hpp"

namespace b17::goals {

// What its author wrote for an expression, or would have written for one that lowering added.
build::Node written(const ir::Expr& expr, const build::Substitution& substitute = {});

// What is written for each parameter of an item.
class Arguments {
 public:
  // None: clauses read as they were written.
  explicit Arguments(const Module& module) : module_(&module) {}
  // Those of a Call or an Apply, which itself reads under `outer`.
  Arguments(const Arguments& outer, Term call);

  // These, with binders also kept apart from the variables of the item in which they are read.
  Arguments read_in(const Item& reader) const;

  // With the arguments in place of the parameters. A binder that could be mistaken for another
  // variable gets a suffix: `i_1`.
  build::Node text(Term clause) const;
  build::Node text(const ir::Expr& clause) const;

 private:
  build::Substitution substitution() const;
  build::Node qualified(Term name) const;
  bool is_taken(std::string_view name) const;
  std::string name_of_binder(std::string_view name) const;

  const Module* module_;
  const Item* callee_ = nullptr;
  const Item* reader_ = nullptr;
  const Tree* home_ = nullptr;  // where the outermost call is written
  build::Nodes texts_;
};

}  // namespace b17::goals
