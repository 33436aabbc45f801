#include "program/guesses.hpp"

#include <algorithm>
#include <utility>

namespace b17::goals {

bool ChosenGuesses::has(const ir::Guess& guess) const {
  return std::ranges::binary_search(chosen_, guess.number);
}

std::vector<const ir::Guess*> ChosenGuesses::invariants_of(const ir::Loop& loop) const {
  std::vector<const ir::Guess*> chosen;
  for (const ir::Guess& guess : loop.guessed_invariants) {
    if (takes_all_invariants_ || has(guess)) chosen.push_back(&guess);
  }
  return chosen;
}

const ir::Guess* ChosenGuesses::measure_among(const std::vector<ir::Guess>& guesses) const {
  if (guesses.empty()) return nullptr;
  const auto found =
      std::ranges::find_if(guesses, [this](const ir::Guess& guess) { return has(guess); });
  return found == guesses.end() ? &guesses.front() : &*found;
}

void ChosenGuesses::apply_to(ir::Function& function) const {
  const ir::Guess* chosen = measure_among(function.guessed_measures);
  for (ir::Guess& guess : function.guessed_measures) {
    if (&guess == chosen) function.measure = std::move(guess.value);
  }
}

void ChosenGuesses::label_descents(const ir::Function& function, GoalSet& set) const {
  const ir::Guess* chosen = measure_among(function.guessed_measures);
  if (chosen == nullptr) return;
  offer_measures(function.guessed_measures, set);
  for (Goal& goal : set.goals) {
    GoalSite& site = goal.site;
    const bool is_of_a_loop = site.guess || site.node.parent().kind() == Kind::Decreases;
    if (site.family != Family::Term || is_of_a_loop) continue;
    site.guess = chosen->number;
    site.text = "decreases " + chosen->text;
  }
}

void offer_measures(const std::vector<ir::Guess>& guesses, GoalSet& set) {
  if (guesses.empty()) return;
  std::vector<std::uint32_t>& numbers = set.guessed_measures.emplace_back();
  for (const ir::Guess& guess : guesses) numbers.push_back(guess.number);
}

}  // namespace b17::goals
