// Which of the guesses in lowered code an item's goals are made with.
#pragma once

#include <vector>

#include "b17/ir.hpp"
#include "b17/stages/proving.hpp"

namespace b17::goals {

class ChosenGuesses {
 public:
  explicit ChosenGuesses(const GoalRequest& request)
      : chosen_(request.guesses), takes_all_invariants_(request.tries_all_guesses) {}

  std::vector<const ir::Guess*> invariants_of(const ir::Loop& loop) const;
  // Null if there are no guesses.
  const ir::Guess* measure_among(const std::vector<ir::Guess>& guesses) const;
  // Makes the chosen guess the function's measure.
  void apply_to(ir::Function& function) const;
  // Says which guess the descents of a function are about, once it has all its goals.
  void label_descents(const ir::Function& function, GoalSet& set) const;

 private:
  bool has(const ir::Guess& guess) const;

  Guesses chosen_;
  bool takes_all_invariants_;
};

// Tells the verifier that one of these is to be chosen.
void offer_measures(const std::vector<ir::Guess>& guesses, GoalSet& set);

}  // namespace b17::goals
