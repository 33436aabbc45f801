#include "requirements.hpp"

#include <set>

#include "b17/kit/analysis.hpp"
#include "b17/kit/run_types.hpp"

namespace b17::inputs {
namespace {

constexpr std::uint64_t kGlanceSteps = 10'000;
constexpr std::uint32_t kSearchDepth = 5'000;

}  // namespace

Requirements::Requirements(const Module& module, const Item& item, CheckedProgram& program)
    : item_(item),
      program_(program),
      types_(run_types(module, item, item.parameters)),
      constants_(module, item) {
  for (const Term clause : item.preconditions) {
    for (const Term conjunct : conjuncts_of(clause)) add_conjunct(module, conjunct);
  }
}

void Requirements::add_conjunct(const Module& module, Term formula) {
  std::set<std::size_t> named;
  walk(formula, [&](Term term) {
    if (term.kind() != Kind::Variable) return;
    const Variable& variable = module.variable(term);
    if (variable.role == Variable::Role::Parameter) named.insert(variable.slot);
  });
  conjuncts_.push_back({formula, {named.begin(), named.end()}});
}

Truth Requirements::plain_truth(const Values& input) const {
  if (conjuncts_.empty()) return Truth::True;
  // A checked run visits every point of a quantifier, so on a huge integer it spends all its steps
  // to say unknown. A glance that stops at the first false point discards that draw far sooner.
  const RunOptions glance{.max_steps = kGlanceSteps, .explore = true};
  if (program_.admits(item_, input, glance) == Truth::False) return Truth::False;
  return program_.admits(item_, input, {});
}

Grade Requirements::grade(const Values& input, std::uint64_t max_steps) const {
  const RunOptions options{.max_steps = max_steps, .max_depth = kSearchDepth, .explore = true};
  Grade grade;
  for (const Conjunct& conjunct : conjuncts_) {
    const Truth truth = program_.holds(item_, conjunct.term, input, {}, options);
    if (truth != Truth::True) grade.truth = truth;
    if (truth == Truth::False) break;
    ++grade.passed;
    if (truth == Truth::Unknown) grade.undecided.push_back(conjunct.term);
  }
  return grade;
}

}  // namespace b17::inputs
