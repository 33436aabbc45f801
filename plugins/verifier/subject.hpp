// The module that a proof is about.
#pragma once

#include <functional>

#include "b17/module.hpp"

namespace b17::verifier {

// A member of a project is proved within the module that links the project, so that it shares the
// checking and the proofs of what it uses with the other members.
struct Subject {
  ModulePtr module;  // which holds its items
  // The rest is for a member: its tree in `module`, and a way to check it with only what it uses.
  // That takes as long as checking all of those, so it is done only where the difference shows.
  TreePtr member;
  std::function<ModulePtr()> check_alone;

  const Tree& tree() const { return member ? *member : module->tree(); }
  // Whether an item that it reaches is another module's.
  bool uses(const Item& item) const {
    return item.origin != Origin::Core && &item.declaration.tree() != &tree();
  }
  ModulePtr alone() const { return member ? check_alone() : module; }
};

}  // namespace b17::verifier
