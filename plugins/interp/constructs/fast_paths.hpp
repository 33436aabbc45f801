// Fast paths for runtime arithmetic, comparisons and indexing. Such an expression has no
// effect and a fixed number of steps, so they can be counted at once. A fast path that meets a
// fault just gives up, and the expression's own nodes then find and describe it.
#pragma once

#include <cstdint>
#include <unordered_map>

#include "b17/module.hpp"
#include "constructs/sized.hpp"

namespace b17::interp {

struct FastPath {
  // Of a vector or a tuple, the word is the address of its object.
  struct Result {
    std::int64_t word = 0;
    bool found = false;
  };
  enum class Shape : std::uint8_t { Variable, Constant, Inner };
  struct Operand {
    Shape shape = Shape::Constant;
    std::int64_t payload = 0;  // a slot or a constant
    const FastPath* inner = nullptr;
  };
  using Evaluate = Result (*)(const FastPath&, const Cell* frame);

  Result take(const Cell* frame) const { return evaluate(*this, frame); }

  Evaluate evaluate = nullptr;
  std::int64_t steps = 0;
  Operand left;
  Operand right;
  WordOperation operate = nullptr;  // of an operation that depends on a format
  IntegerFormat format;
};

class FastPaths {
 public:
  explicit FastPaths(const Module& module) : module_(module) {}
  // Null for a leaf, and for an expression that branches or builds a value.
  const FastPath* find(Term expression);

 private:
  FastPath make(Term expression);
  FastPath make_sized(const SizedForm& form);
  // Says whether `term` can be an operand of a fast path, and adds its steps.
  bool read_operand(Term term, FastPath::Operand& operand, std::int64_t& steps);

  const Module& module_;
  std::unordered_map<Term, FastPath> known_;
};

}  // namespace b17::interp
