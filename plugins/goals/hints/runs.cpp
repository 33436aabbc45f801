#include "hints/runs.hpp"

#include <cstdint>
#include <ranges>

namespace b17::goals {
namespace {

constexpr std::size_t kShortestRun = 4;
// A vector that is read after each push would otherwise cost the square of its length.
constexpr std::size_t kMaxElementsStated = 10'000;

}  // namespace

void Runs::state(Formula value) {
  if (!theory_.is_sequence(value.sort()) || !value.is_ground()) return;
  if (elements_stated_ > kMaxElementsStated || !seen_.insert(value).second) return;
  const SequenceSymbols& symbols = theory_.sequences(value.sort());

  Formulas pushed;  // the last first
  Formula base = value;
  for (Formula at = value;;) {
    if (const auto defined = definitions_.constants.find(at);
        defined != definitions_.constants.end()) {
      at = defined->second;
    } else if (at.is_application_of(symbols.concat.id()) &&
               at.operands().back().is_application_of(symbols.unit.id())) {
      pushed.push_back(at.operands().back().operands().front());
      base = at = at.operands().front();
    } else {
      break;
    }
  }
  // A quantifier over a literal, however short, should fire on each of its elements.
  const bool is_literal = theory_.encoding().is_b17_2 && base.is_application_of(symbols.unit.id());
  if (is_literal) {
    pushed.push_back(base.operands().front());
    base = symbols.empty();
  }
  if (pushed.size() < (is_literal ? 2 : kShortestRun)) return;
  elements_stated_ += pushed.size();

  const Formula start = symbols.length(base);
  const Formula i = theory_.bound(smt::kInt, 0);
  const Formula kept = symbols.element(value, i);
  Formulas facts{
      equal(symbols.length(value), start + std::ssize(pushed)),
      forall({i}, implies(below(i, start), equal(kept, symbols.element(base, i))), {{kept}})};
  std::int64_t offset = 0;
  for (const Formula element : std::views::reverse(pushed)) {
    facts.push_back(equal(symbols.element(value, start + offset++), element));
  }
  theory_.state_about(value, "the elements of a run of pushes", theory_.all_of(facts));
}

}  // namespace b17::goals
