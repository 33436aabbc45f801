// A run of pushes, or a long literal, is a tower of concats, and a solver stops following axioms
// some ten levels down. So the length and the elements at the top are stated outright.
#pragma once

#include <cstddef>
#include <unordered_set>

#include "hints/definitions.hpp"
#include "theory/theory.hpp"

namespace b17::goals {

class Runs {
 public:
  Runs(Theory& theory, const Definitions& definitions)
      : theory_(theory), definitions_(definitions) {}

  // For a value that the program reads. Does nothing unless it is the top of a run.
  void state(Formula value);

 private:
  Theory& theory_;
  const Definitions& definitions_;
  std::unordered_set<smt::Expr> seen_;
  std::size_t elements_stated_ = 0;
};

}  // namespace b17::goals
