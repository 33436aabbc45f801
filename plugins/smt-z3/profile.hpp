// Z3's count of instances by quantifier, which it gives only as lines on std::cerr.
#pragma once

#include <cstdint>
#include <sstream>
#include <streambuf>
#include <utility>
#include <vector>

#include "b17/formulas.hpp"

namespace b17::smt_z3 {

// Takes over std::cerr while it lives. Z3 prints a quantifier's line when it drops it.
class InstanceProfile {
 public:
  InstanceProfile();
  ~InstanceProfile();
  InstanceProfile(const InstanceProfile&) = delete;
  InstanceProfile& operator=(const InstanceProfile&) = delete;

  // The busiest first.
  std::vector<std::pair<smt::Expr, std::uint64_t>> counts(const smt::Formulas& formulas) const;

 private:
  std::stringbuf printed_;
  std::streambuf* previous_;
};

}  // namespace b17::smt_z3
