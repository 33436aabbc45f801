// An item's `requires`, taken apart so that a search can tell how near a candidate came.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "b17/stages/running.hpp"
#include "constants.hpp"

namespace b17::inputs {

struct Grade {
  Truth truth = Truth::True;
  std::size_t passed = 0;       // the conjuncts before the first false one
  std::vector<Term> undecided;  // among those
  std::size_t score() const { return 2 * passed - undecided.size(); }
};

class Requirements {
 public:
  Requirements(const Module& module, const Item& item, CheckedProgram& program);

  const std::vector<Type>& types() const { return types_; }
  const Constants& constants() const { return constants_; }
  // The parameters, by index, that one conjunct names.
  const std::vector<std::size_t>& parameters_of(std::size_t conjunct) const {
    return conjuncts_[conjunct].parameters;
  }

  // Whether it holds as a checked run would find, which is what a plain draw must meet.
  Truth plain_truth(const Values& input) const;
  // With unbounded binders explored.
  Grade grade(const Values& input, std::uint64_t max_steps) const;

 private:
  struct Conjunct {
    Term term;
    std::vector<std::size_t> parameters;
  };
  void add_conjunct(const Module& module, Term formula);

  const Item& item_;
  CheckedProgram& program_;
  std::vector<Type> types_;
  std::vector<Conjunct> conjuncts_;
  Constants constants_;
};

}  // namespace b17::inputs
