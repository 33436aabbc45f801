// The patterns of a `match`, in a statement or an expression.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "compiler.hpp"

namespace b17::interp {

class Patterns {
 public:
  Patterns(const Routine& routine, Term match) {
    for (const Term arm : view::Match(match).arms) {
      const Term pattern = view::Case(arm).pattern;
      if (pattern.kind() == Kind::Pattern) {
        first_ = routine.meaning(pattern).item->data.constructors.data();
      }
      std::vector<std::uint32_t>& slots = slots_.emplace_back();
      for (const Term name : view::Pattern(pattern).names) slots.push_back(routine.slot(name));
    }
  }

  // Binds the names of the arm that fits, and gives its index.
  std::size_t bind(Machine& machine, const Cell& subject) const {
    const auto arm =
        static_cast<std::size_t>(first_ == nullptr ? 0 : subject.object().constructor - first_);
    const Cell* part = subject.object().items;
    for (const std::uint32_t slot : slots_[arm]) machine.frame[slot] = *part++;
    return arm;
  }

 private:
  const DataConstructor* first_ = nullptr;  // null for a tuple
  std::vector<std::vector<std::uint32_t>> slots_;
};

}  // namespace b17::interp
