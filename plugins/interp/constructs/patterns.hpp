// The patterns of a `match`, in a statement or an expression, or the one of a `let`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "compiler.hpp"

namespace b17::interp {

class Patterns {
 public:
  Patterns(const Routine& routine, Term form);

  // Binds the names of the first arm that fits, and gives its index.
  std::size_t bind(Machine& machine, const Cell& subject) const {
    if (!arms_.empty()) return bind_nested(machine, subject);
    const auto arm =
        static_cast<std::size_t>(first_ == nullptr ? 0 : subject.object().constructor - first_);
    const Cell* part = subject.object().items;
    for (const std::uint32_t slot : slots_[arm]) machine.frame[slot] = *part++;
    return arm;
  }

 private:
  struct Node {
    Node(const Routine& routine, Term pattern);
    bool fits(const Cell& value) const;
    void bind(Cell* frame, const Cell& value) const;

    const DataConstructor* constructor = nullptr;
    Cell literal;
    std::optional<std::uint32_t> slot;
    std::vector<Node> parts;
  };
  std::size_t bind_nested(Machine& machine, const Cell& subject) const;

  std::vector<Node> arms_;
  // B17-1 has an arm for each constructor, in order, that names all its fields.
  const DataConstructor* first_ = nullptr;  // null for a tuple
  std::vector<std::vector<std::uint32_t>> slots_;
};

}  // namespace b17::interp
