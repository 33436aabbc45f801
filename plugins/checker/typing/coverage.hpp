// Whether patterns cover every value, by Maranget's usefulness algorithm.
#pragma once

#include <string>
#include <vector>

#include "b17/module.hpp"

namespace b17::checker {

struct Coverage {
  std::string missing;  // a pattern for values that none matches, or empty
  bool gave_up = false;
};

// The patterns are well typed. The problem is NP-hard, so the work is limited by their size.
Coverage coverage_of(const Module& module, const std::vector<Term>& patterns);

}  // namespace b17::checker
