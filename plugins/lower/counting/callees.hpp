// What a caller's count may know of a function that has no `cost` clause.
#pragma once

#include <cstddef>
#include <string>
#include <unordered_map>
#include <vector>

#include "counting/fixed_steps.hpp"

namespace b17::lower {

// What counting one body came upon.
struct Findings {
  struct Unbounded {
    Term call;
    const Item* callee = nullptr;
    std::string advice;
  };
  struct Read {
    Term at;
    const Item* constant = nullptr;
  };

  std::vector<Unbounded> unbounded;
  std::vector<Read> constants;  // each once, with those that its inferred callees read
  bool has_loop = false;
  std::size_t weight = 0;  // the statements and calls that a proof goes through, to follow it
};

struct InferredCost {
  std::string advice;  // if it has no bound, what would give it one
  StepRange range;
  Findings findings;
};

class Callees {
 public:
  explicit Callees(const Module& module) : module_(module) {}

  // Of a spec, a pure fn or a constant. It is the same at every instance.
  const InferredCost& inferred(const Item& item);

 private:
  InferredCost infer(const Item& item);

  const Module& module_;
  std::unordered_map<const Item*, InferredCost> known_;
  std::size_t depth_ = 0;
};

}  // namespace b17::lower
