// A callee's clause as it reads at a call.
#pragma once

#include <string>
#include <vector>

#include "b17/module.hpp"

namespace b17::goals {

// What is written for each parameter of an item.
class Arguments {
 public:
  // None: clauses read as they were written.
  explicit Arguments(const Module& module) : module_(&module) {}
  // Those of a Call or an Apply, which itself reads under `outer`.
  Arguments(const Arguments& outer, Term call);

  // With the arguments in place of the parameters, unless a binder of the clause would capture one.
  std::string text(Term clause) const;

 private:
  bool captures(Term clause) const;

  const Module* module_;
  const Item* callee_ = nullptr;
  std::vector<std::string> texts_;
};

}  // namespace b17::goals
