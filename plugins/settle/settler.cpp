#include "settler.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "knowledge.hpp"

namespace b17::settle {
namespace {

using smt::Expr;
using smt::Op;

constexpr int kMaxFormulasPerGoal = 64;

class Prover {
 public:
  explicit Prover(const GoalSet& goals)
      : goals_(goals), formulas_(goals.formulas), knowledge_(goals) {}

  std::string_view settle(const Goal& goal) {
    move_to(goal.facts);
    if (formulas_.op(goal.claim) == Op::True) return "constant";
    if (knowledge_.knows(goal.claim, true)) return "known";
    formulas_left_ = kMaxFormulasPerGoal;
    return shows(goal.claim, true) ? "linear" : "";
  }

 private:
  // Goals come in the order of their paths, so most of what is known stays from one to the next.
  void move_to(FactId last) {
    std::vector<FactId> missing;
    while (true) {
      const FactId held = held_.empty() ? kNoFact : held_.back().first;
      if (held == last) break;
      if (held > last) {
        knowledge_.forget_since(held_.back().second);
        held_.pop_back();
      } else {
        missing.push_back(std::exchange(last, goals_.facts[smt::index(last)].previous));
      }
    }
    for (const FactId fact : std::views::reverse(missing)) {
      held_.emplace_back(fact, knowledge_.mark());
      knowledge_.assume(goals_.facts[smt::index(fact)].formula, true);
    }
  }

  // Whether the formula must have this truth value.
  bool shows(Expr formula, bool truth) {
    if (knowledge_.knows(formula, truth)) return true;
    if (formulas_left_-- <= 0) return false;
    const auto operands = formulas_.operands(formula);
    const Op op = formulas_.op(formula);
    switch (op) {
      case Op::True:
      case Op::False:
        return truth == (op == Op::True);
      case Op::Not:
        return shows(operands[0], !truth);
      case Op::And:
      case Op::Or:
        if (truth != (op == Op::And)) return shows_one(operands, truth);
        return std::ranges::all_of(operands, [&](Expr operand) { return shows(operand, truth); });
      case Op::Implies:
        return truth && (shows_given(operands[0], true, [&] { return shows(operands[1], true); }) ||
                         shows(operands[0], false));
      case Op::Less:
      case Op::LessEqual:
        return knowledge_.shows_nonnegative(knowledge_.slack(formula, truth));
      case Op::Equal:
        return shows_equation(formula, truth);
      case Op::Forall:
        return truth && shows_for_all(formulas_.quantifier(formula));
      default:
        return false;
    }
  }

  template <typename Attempt>
  bool shows_given(Expr premise, bool truth, const Attempt& attempt) {
    const std::size_t mark = knowledge_.mark();
    knowledge_.assume(premise, truth);
    const bool shown = attempt();
    knowledge_.forget_since(mark);
    return shown;
  }

  // That one of them has this truth value: the first, or a later one if the first has not.
  bool shows_one(std::span<const Expr> formulas, bool truth) {
    if (shows(formulas.front(), truth)) return true;
    return formulas.size() > 1 && formulas_left_ > 0 && shows_given(formulas.front(), !truth, [&] {
             return shows_one(formulas.subspan(1), truth);
           });
  }

  bool shows_equation(Expr equation, bool truth) {
    const auto sides = formulas_.operands(equation);
    if (sides[0] == sides[1]) return truth;
    if (formulas_.sort_of(sides[0]) != smt::kInt) return false;
    const Linear gap = knowledge_.difference(equation);
    if (truth) return knowledge_.shows_nonnegative(gap) && knowledge_.shows_nonnegative(-gap);
    return knowledge_.shows_nonnegative(gap - Linear{1}) ||
           knowledge_.shows_nonnegative(-gap - Linear{1});
  }

  // The variables become unknowns. One that is open already has assumptions about it, which are
  // not about this one.
  bool shows_for_all(const smt::Quantifier& quantifier) {
    if (std::ranges::find_first_of(open_, quantifier.variables) != open_.end()) return false;
    open_.insert(open_.end(), quantifier.variables.begin(), quantifier.variables.end());
    const bool shown = shows(quantifier.body, true);
    open_.resize(open_.size() - quantifier.variables.size());
    return shown;
  }

  const GoalSet& goals_;
  const smt::Formulas& formulas_;
  Knowledge knowledge_;
  std::vector<std::pair<FactId, std::size_t>> held_;  // each with the mark before it
  smt::Exprs open_;
  int formulas_left_ = 0;
};

}  // namespace

std::vector<std::string_view> RuleSettler::settle(const GoalSet& goals) const {
  Prover prover(goals);
  std::vector<std::string_view> rules;
  rules.reserve(goals.goals.size());
  for (const Goal& goal : goals.goals) rules.push_back(prover.settle(goal));
  return rules;
}

}  // namespace b17::settle
