#include "findings.hpp"

#include <algorithm>

namespace b17::crosscheck_solvers {
namespace {

bool has_outcome(const Row& row, Outcome outcome) {
  return std::ranges::count(row.results, outcome, &SolverResult::outcome) != 0;
}

}  // namespace

std::string_view name_of(Outcome outcome) {
  return kOutcomeNames.at(static_cast<std::size_t>(outcome));
}

std::string_view name_of(Category category) {
  return kCategoryNames.at(static_cast<std::size_t>(category));
}

bool Row::some_proof() const { return std::ranges::any_of(results, &SolverResult::proof); }

bool Row::some_model() const { return has_outcome(*this, Outcome::Model); }

Category Row::category() const {
  if (some_proof() && (refuted || some_model())) return Category::Disputed;
  if (has_outcome(*this, Outcome::Error)) return Category::Error;
  if (has_outcome(*this, Outcome::Brittle)) return Category::Brittle;
  if (!some_proof()) return Category::None;
  return std::ranges::all_of(results, &SolverResult::proof) ? Category::All : Category::Some;
}

bool Row::differs() const { return category() != Category::All && category() != Category::None; }

std::size_t Findings::count(Category category) const {
  return std::ranges::count(rows, category, &Row::category);
}

Totals Findings::totals(std::size_t solver) const {
  Totals totals;
  for (const Row& row : rows) {
    const SolverResult& result = row.results.at(solver);
    ++totals.outcomes.at(static_cast<std::size_t>(result.outcome));
    if (result.proof && std::ranges::count_if(row.results, &SolverResult::proof) == 1) {
      ++totals.alone;
    }
    totals.units += result.units;
    totals.microseconds += result.microseconds;
  }
  return totals;
}

bool Findings::trusted() const {
  return unsound.empty() && count(Category::Disputed) == 0 && count(Category::Error) == 0;
}

}  // namespace b17::crosscheck_solvers
