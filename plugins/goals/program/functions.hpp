// The lowered code that one item's goals need: its own, and the contracts of what it mentions.
#pragma once

#include <cstddef>
#include <list>
#include <unordered_map>
#include <utility>

#include "b17/stages/lowering.hpp"
#include "program/guesses.hpp"

namespace b17::goals {

class Functions {
 public:
  Functions(const Lowerer& lowerer, const Module& module, const Item& item, ChosenGuesses guesses)
      : lowerer_(lowerer),
        module_(module),
        guesses_(std::move(guesses)),
        own_(instances_[&item].emplace_back(
            lowerer.lower(module, {&item}, Lowerer::Extent::Whole))) {
    guesses_.apply_to(instances_[&item].front());
  }

  const ChosenGuesses& guesses() const { return guesses_; }
  const Module& module() const { return module_; }
  const ir::Function& own() const { return own_; }
  // Whether it is the own item, or in its recursive group.
  bool is_in_own_group(const ir::Function& function) const;

  // Each is lowered once, so a function's address identifies it.
  const ir::Function& of(const ir::Callee& callee) { return instance(callee.instance); }
  // With its runtime code and that code's charges.
  const ir::Function& counted(const ir::Callee& callee);

  // The instance whose symbol and definition serve for this one. Where a ghost-fn means the same
  // at every instance, that has the widest types of the same sorts: `count<int>` for `count<u8>`.
  const ir::Function& representative(const ir::Function& function);

  // Of an application. A spec's results are a tuple, unless there is just one.
  Type result_type(const ir::Function& function) const;

 private:
  const ir::Function& instance(ir::Instance wanted);
  bool is_parametric(const Item& item);
  Type widest(Type type);

  const Lowerer& lowerer_;
  const Module& module_;
  ChosenGuesses guesses_;
  std::unordered_map<const Item*, std::list<ir::Function>> instances_;
  std::list<ir::Function> counted_;
  const ir::Function& own_;
  std::size_t generic_instances_ = 0;
  std::unordered_map<const Item*, bool> parametric_;
  std::unordered_map<Type, Type> widest_;
};

}  // namespace b17::goals
