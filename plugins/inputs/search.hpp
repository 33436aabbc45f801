// Guided generation: recipes are tried, those that came nearest are varied, and a candidate that
// fails one conjunct is repaired where that conjunct looks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "b17/support/random.hpp"
#include "builder.hpp"
#include "corpus.hpp"
#include "requirements.hpp"

namespace b17::inputs {

class Search {
 public:
  Search(TypeFacts& facts, const Requirements& requirements, std::uint64_t seed)
      : facts_(facts), requirements_(requirements), random_(seed) {}

  // Each fills the corpus as far as its budget goes. Budgets count candidates, not time.
  void generate(Corpus& corpus);
  void generate_large(Corpus& corpus, std::size_t size);
  void mutate(Corpus& corpus);
  // Adds a candidate from elsewhere, if it meets the `requires`.
  void offer(const Values& input, Corpus& corpus);

  // Recipes that have met the `requires` on small inputs, the most promising first.
  std::vector<Recipe> working_recipes();
  // A few small candidates of which no conjunct is false, but some are undecided.
  std::vector<Values> undecided();

 private:
  struct Trial {
    Recipe recipe;
    std::size_t scale = 0;
    std::size_t score = 0;  // before any repair
    bool admitted = false;
  };

  std::vector<Values> practise(std::size_t count);
  Values shrunk(Values input);
  Recipe next_recipe();
  void remember(Trial trial);
  bool attempt(Corpus& corpus, std::size_t scale);
  Grade repair(Values& input, Grade grade, Builder& builder, std::uint64_t max_steps);
  Grade judge(const Values& input, std::uint64_t max_steps);
  Recipe growing(Recipe recipe, std::size_t scale);
  bool attempt_large(Corpus& corpus, std::size_t scale, std::size_t& ceiling);

  TypeFacts& facts_;
  const Requirements& requirements_;
  SplitMix64 random_;
  std::size_t effort_ = 0;
  std::vector<Trial> best_;  // the most promising first
  std::vector<Values> undecided_;
};

}  // namespace b17::inputs
