// The lowered code that one item's goals need: its own, and the contracts of what it mentions.
#pragma once

#include <list>
#include <unordered_map>

#include "b17/stages/lowering.hpp"

namespace b17::goals {

class Functions {
 public:
  Functions(const Lowerer& lowerer, const Module& module, const Item& item)
      : lowerer_(lowerer),
        module_(module),
        own_(instances_[&item].emplace_back(
            lowerer.lower(module, {&item}, Lowerer::Extent::Whole))) {}

  const Module& module() const { return module_; }
  const ir::Function& own() const { return own_; }

  // Each is lowered once, so a function's address identifies it.
  const ir::Function& of(const ir::Callee& callee) {
    std::list<ir::Function>& known = instances_[callee.instance.item];
    for (const ir::Function& function : known) {
      if (function.instance == callee.instance) return function;
    }
    return known.emplace_back(lowerer_.lower(module_, callee.instance, Lowerer::Extent::Contract));
  }

 private:
  const Lowerer& lowerer_;
  const Module& module_;
  std::unordered_map<const Item*, std::list<ir::Function>> instances_;
  const ir::Function& own_;
};

}  // namespace b17::goals
