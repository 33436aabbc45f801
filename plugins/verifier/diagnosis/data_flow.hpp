// Where the values in an item's terms come from, judged from its text. It guides advice only.
#pragma once

#include <set>
#include <vector>

#include "b17/module.hpp"

namespace b17::verifier {

using VariableSet = std::set<const Variable*>;

class DataFlow {
 public:
  DataFlow(const Module& module, const Item& item);

  // The terms must be in the item. Roots are the parameters and mutable variables that a term is
  // computed from, through any immutable locals.
  VariableSet roots_of(Term term) const;
  // Every variable whose value may reach these terms, through writes too.
  VariableSet flowing_into(std::vector<Term> terms) const;
  // The last spec whose result one of these variables was given, or null.
  const Item* last_callee(const VariableSet& variables) const;

 private:
  const Module& module_;
  const Item& item_;
  std::vector<std::vector<Term>> sources_;  // by slot: its first value, and its writes
  std::vector<VariableSet> roots_;          // by slot
};

// The variables that a term names.
VariableSet variables_in(const Module& module, Term term);
// Null unless the term is a call of a spec.
const Item* spec_called_by(const Module& module, Term term);

}  // namespace b17::verifier
