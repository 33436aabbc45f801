#include "search.hpp"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "b17/kit/shrinker.hpp"
#include "neighbours.hpp"

namespace b17::inputs {
namespace {

constexpr std::array<std::size_t, 12> kScales = {2, 3, 1, 4, 5, 3, 6, 0, 4, 7, 5, 8};
constexpr std::size_t kAttemptsAtOneScale = 100;
constexpr std::size_t kRecipesKept = 32;
constexpr std::size_t kRepairSteps = 6;
constexpr std::size_t kUndecidedKept = 3;

// A candidate costs 1. A large one costs more, and so does an undecided one, which has often used
// up its steps.
constexpr std::size_t kMostEffort = 40'000;
constexpr std::size_t kMostEffortInVain = 6'000;
constexpr std::size_t kUndecidedEffort = 40;
constexpr std::size_t kValuesAnEffort = 200;
constexpr std::uint64_t kSmallSteps = 400'000;
constexpr std::uint64_t kLargeSteps = 60'000'000;

}  // namespace

Grade Search::judge(const Values& input, std::uint64_t max_steps) {
  Grade grade = requirements_.grade(input, max_steps);
  effort_ += 1 + kUndecidedEffort * grade.undecided.size();
  if (grade.truth == Truth::Unknown && undecided_.size() < kUndecidedKept &&
      std::ranges::find(undecided_, input) == undecided_.end()) {
    undecided_.push_back(input);
  }
  return grade;
}

Recipe Search::next_recipe() {
  if (best_.empty() || random_.below(3) == 0) return {};
  const std::size_t first = random_.below(best_.size());
  const Trial& parent = best_[std::min<std::size_t>(first, random_.below(best_.size()))];
  Recipe recipe = parent.recipe;
  for (std::size_t changes = random_.below(3) + (parent.admitted ? 0 : 1); changes > 0; --changes) {
    recipe.forget_one(random_);
  }
  return recipe;
}

void Search::remember(Trial trial) {
  // Nearly any recipe passes on a tiny input, so passing on a larger one says more.
  const auto merit = [](const Trial& of) { return std::tuple(of.score, of.scale); };
  const auto place =
      std::ranges::find_if(best_, [&](const Trial& other) { return merit(other) <= merit(trial); });
  best_.insert(place, std::move(trial));
  if (best_.size() > kRecipesKept) best_.pop_back();
}

Grade Search::repair(Values& input, Grade grade, Builder& builder, std::uint64_t max_steps) {
  const std::vector<Type>& types = requirements_.types();
  for (std::size_t step = 0; step < kRepairSteps && grade.truth == Truth::False; ++step) {
    std::vector<std::size_t> suspects = requirements_.parameters_of(grade.passed);
    // An integer is far easier to mend than a structure, which gets one try.
    const auto is_structure = [&](std::size_t at) { return !types[at].is_integer(); };
    if (step > 0) std::erase_if(suspects, is_structure);
    if (suspects.empty()) break;
    const std::size_t at = suspects[random_.below(suspects.size())];
    Values edited = input;
    edited[at] = is_structure(at) || random_.below(4) == 0
                     ? random_neighbour(facts_, types[at], input[at], random_)
                     : builder.any_integer(types[at]);
    Grade new_grade = judge(edited, max_steps);
    if (new_grade.score() < grade.score()) continue;
    input = std::move(edited);
    grade = std::move(new_grade);
  }
  return grade;
}

bool Search::attempt(Corpus& corpus, std::size_t scale) {
  Recipe recipe = next_recipe();
  Recipe scratch = recipe;
  Builder builder(facts_, requirements_.constants(), scratch, random_, scale);
  Values input = builder.build(requirements_.types());
  const Grade grade = judge(input, kSmallSteps);
  effort_ += builder.values_built() / kValuesAnEffort;
  // Repairs make choices of their own, which are no part of the recipe.
  recipe = scratch;
  const bool admitted = repair(input, grade, builder, kSmallSteps).truth == Truth::True;
  const bool kept = admitted && corpus.add_if_new(input);
  // A recipe that only repeats itself would crowd out the others.
  if (kept || !admitted) {
    remember({std::move(recipe), scale, grade.score(), grade.truth == Truth::True});
  }
  return kept;
}

void Search::generate(Corpus& corpus) {
  effort_ = 0;
  std::size_t last_find = 0;
  const auto goes_on = [&] {
    return !corpus.is_full() && !corpus.is_futile() && effort_ < kMostEffort &&
           effort_ - last_find < kMostEffortInVain;
  };
  for (std::size_t round = 0; goes_on(); ++round) {
    const std::size_t scale = kScales[round % kScales.size()];
    for (std::size_t tries = 0; tries < kAttemptsAtOneScale && goes_on(); ++tries) {
      if (!attempt(corpus, scale)) continue;
      last_find = effort_;
      break;
    }
  }
}

// A recipe that gives each vector a fixed length stays small at any scale, so it is varied until it
// doesn't.
Recipe Search::growing(Recipe recipe, std::size_t scale) {
  constexpr std::size_t kMostChanges = 12;
  Recipe varied = recipe;
  for (std::size_t changes = 0; changes < kMostChanges; ++changes) {
    Builder builder(facts_, requirements_.constants(), varied, random_, scale);
    builder.build(requirements_.types());
    if (2 * builder.values_built() >= scale) return varied;
    varied.forget_one(random_);
  }
  return recipe;
}

// Lowers `ceiling` once the `requires` proves too costly to decide at this scale.
bool Search::attempt_large(Corpus& corpus, std::size_t scale, std::size_t& ceiling) {
  constexpr std::size_t kTries = 12;
  const std::uint64_t steps =
      std::clamp<std::uint64_t>(50 * scale * scale, 10 * kSmallSteps, kLargeSteps);
  for (std::size_t tries = 0; tries < kTries; ++tries) {
    Recipe recipe = best_[random_.below(best_.size())].recipe;
    if (tries < kTries / 2) recipe = growing(std::move(recipe), scale);
    Builder builder(facts_, requirements_.constants(), recipe, random_, scale);
    Values input = builder.build(requirements_.types());
    const Truth truth = repair(input, requirements_.grade(input, steps), builder, steps).truth;
    if (truth == Truth::True && corpus.add_if_new(input)) return true;
    if (truth == Truth::Unknown) {
      ceiling = scale / 2;
      break;
    }
  }
  return false;
}

// Recipes are learnt on small inputs, where a mistake is cheap.
std::vector<Values> Search::practise(std::size_t count) {
  const InputRequest practice{.count = count};
  Corpus small(practice);
  generate(small);
  std::erase_if(best_, [](const Trial& trial) { return !trial.admitted; });
  return small.inputs();
}

std::vector<Recipe> Search::working_recipes() {
  practise(2 * kScales.size());
  std::vector<Recipe> recipes;
  recipes.reserve(best_.size());
  for (const Trial& trial : best_) recipes.push_back(trial.recipe);
  return recipes;
}

void Search::generate_large(Corpus& corpus, std::size_t size) {
  const std::vector<Values> small = practise(5 * kScales.size());
  std::size_t ceiling = size;
  std::size_t scale = size;
  while (!best_.empty() && scale > 0 && !corpus.is_full() && !corpus.is_futile()) {
    scale = attempt_large(corpus, scale, ceiling) ? ceiling : scale / 2;
  }
  for (const Values& input : small) corpus.add_if_new(input);
}

// Every conjunct that is undecided may be false, and the less there is, the less can be wrong.
Values Search::shrunk(Values input) {
  constexpr std::size_t kMostTries = 300;
  const std::vector<Type>& types = requirements_.types();
  const auto simpler = [&](std::size_t at, const Value& value) {
    return neighbours(facts_, types[at], value, true);
  };
  const auto may_hold = [&](const Values& row) {
    return requirements_.grade(row, kSmallSteps).truth != Truth::False;
  };
  const Shrinker shrinker{.simpler = simpler,
                          .is_interesting = may_hold,
                          .max_tries = kMostTries,
                          .order = Shrinker::Order::RoundRobin};
  return shrinker.shrink(std::move(input));
}

std::vector<Values> Search::undecided() {
  std::vector<Values> candidates;
  const auto add = [&](const Values& input) {
    if (std::ranges::count(candidates, input) == 0) candidates.push_back(input);
  };
  for (const Values& input : undecided_) add(shrunk(input));
  std::ranges::for_each(undecided_, add);
  return candidates;
}

void Search::offer(const Values& input, Corpus& corpus) {
  if (corpus.is_full()) return;
  if (judge(input, kSmallSteps).truth == Truth::True) corpus.add_if_new(input);
}

void Search::mutate(Corpus& corpus) {
  const std::vector<Type>& types = requirements_.types();
  if (corpus.inputs().empty() || types.empty()) return;
  for (effort_ = 0; effort_ < kMostEffortInVain && !corpus.is_full() && !corpus.is_futile();) {
    Values input = corpus.inputs()[random_.below(corpus.inputs().size())];
    for (std::size_t edits = 1 + random_.below(2); edits > 0; --edits) {
      const std::size_t at = random_.below(types.size());
      input[at] = random_neighbour(facts_, types[at], input[at], random_);
    }
    offer(input, corpus);
  }
}

}  // namespace b17::inputs
