// Matching a value against the arms of a `match`.
#pragma once

#include <vector>

#include "program/scope.hpp"

namespace b17::goals {

// Takes the arms in turn.
class Matcher {
 public:
  explicit Matcher(Formula subject) : subject_(subject) {}

  // Gives the pattern's variables their values, and says when it is the first arm that fits.
  Formula next(const ir::Pattern& pattern, Scope& scope);

 private:
  struct Arm {
    const ir::Pattern* pattern;
    Formula fits;
  };

  Formula subject_;
  std::vector<Arm> earlier_;
};

// From left to right.
ir::Variables variables_of(const ir::Pattern& pattern);

}  // namespace b17::goals
