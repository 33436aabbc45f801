#include "knowledge.hpp"

#include <algorithm>
#include <utility>

#include "bit_ranges.hpp"

namespace b17::settle {
namespace {

using smt::Expr;
using smt::Op;

// These keep the work for one fact or goal constant. Past any of them, less is known.
constexpr int kMaxTermDepth = 10;
constexpr std::size_t kMaxTerms = 6;
constexpr int kMaxChain = 4;
constexpr std::size_t kFactsTriedPerAtom = 12;
constexpr int kMaxSteps = 150;
constexpr int kMaxOpenCases = 2;
constexpr std::size_t kMaxConsequences = 64;

std::uint8_t truth_bit(bool truth) { return truth ? 2 : 1; }

const Monomial* find_term(const Linear& form, Expr atom) {
  const auto found = std::ranges::find(form.terms, atom, &Monomial::atom);
  return found == form.terms.end() ? nullptr : &*found;
}

}  // namespace

bool Knowledge::knows(Expr formula, bool truth) const {
  const auto found = truths_.find(formula);
  return found != truths_.end() && (found->second & truth_bit(truth)) != 0;
}

void Knowledge::forget_since(std::size_t mark) {
  for (; undo_.size() > mark; undo_.pop_back()) undo_.back()();
}

void Knowledge::assume(Expr formula, bool truth) {
  if (knows(formula, truth)) return;
  std::uint8_t& bits = truths_[formula];
  undo_.emplace_back([&bits, before = bits] { bits = before; });
  bits |= truth_bit(truth);

  const Op op = formulas_.op(formula);
  const auto operands = formulas_.operands(formula);
  if (op == Op::Not) {
    assume(operands[0], !truth);
  } else if (op == (truth ? Op::And : Op::Or)) {
    for (const Expr operand : operands) assume(operand, truth);
  } else if (op == Op::Implies && truth) {
    assume_implication(operands[0], operands[1]);
  } else if (op == Op::Implies) {
    assume(operands[0], true);
    assume(operands[1], false);
  } else if (op == Op::Less || op == Op::LessEqual) {
    assume_nonnegative(slack(formula, truth));
  } else if (op == Op::Equal && truth && formulas_.sort_of(operands[0]) == smt::kInt) {
    assume_equation(formula);
  }
}

void Knowledge::assume_implication(Expr premise, Expr conclusion) {
  if (knows(premise, true)) return assume(conclusion, true);
  const bool is_negated = formulas_.op(premise) == Op::Not;
  const Expr subject = is_negated ? formulas_.operands(premise)[0] : premise;
  smt::Exprs& waiting = consequences_[subject][is_negated ? 0 : 1];
  waiting.push_back(conclusion);
  undo_.emplace_back([&waiting] { waiting.pop_back(); });
}

Linear Knowledge::difference(Expr equation) {
  const auto operands = formulas_.operands(equation);
  return linear(operands[1]) - linear(operands[0]);
}

Linear Knowledge::slack(Expr comparison, bool truth) {
  Linear gap = truth ? difference(comparison) : -difference(comparison);
  const bool strict = (formulas_.op(comparison) == Op::Less) == truth;
  if (strict) gap.constant = gap.constant - 1;
  return gap;
}

Linear Knowledge::linear(Expr term, int depth) {
  const Op op = formulas_.op(term);
  if (op == Op::Number) return {formulas_.number_of(term)};
  const auto operand = [&](std::size_t i) {
    return linear(formulas_.operands(term)[i], depth + 1);
  };
  if (depth < kMaxTermDepth) {
    if (op == Op::Add) return combine(1, operand(0), 1, operand(1));
    if (op == Op::Subtract) return operand(0) - operand(1);
    if (op == Op::Negate) return -operand(0);
    // Only a literal scales: a variable that is known to be large could square itself for ever.
    for (std::size_t i = 0; op == Op::Multiply && i < 2; ++i) {
      const Expr factor = formulas_.operands(term)[i];
      if (formulas_.op(factor) == Op::Number)
        return combine(formulas_.number_of(factor), operand(1 - i), 0, {});
    }
  }
  return atom(term).value.value_or(Linear{0, {{term, 1}}});
}

Knowledge::Atom& Knowledge::atom(Expr term) {
  const auto [found, is_new] = atoms_.try_emplace(term);
  const auto is_length = [&](const SequenceSort& sequence) {
    return smt::index(sequence.length) == formulas_.node(term).first;
  };
  if (is_new && formulas_.op(term) == Op::Apply &&
      std::ranges::any_of(goals_.sequences, is_length)) {
    found->second.range.low = 0;
  } else if (is_new && formulas_.op(term) == Op::Apply) {
    const auto symbol = static_cast<smt::FunctionId>(formulas_.node(term).first);
    const auto function =
        std::ranges::find(goals_.integer_functions, symbol, &IntegerFunction::function);
    if (function != goals_.integer_functions.end()) {
      const Expr last = formulas_.operands(term).back();
      const bool is_literal = formulas_.op(last) == Op::Number;
      found->second.range = range_of_bits(
          *function, is_literal ? std::optional(formulas_.number_of(last)) : std::nullopt);
    }
  }
  return found->second;
}

std::optional<Integer> Knowledge::least(const Linear& form) {
  Integer sum = form.constant;
  for (const Monomial& term : form.terms) {
    const auto part = least_multiple(term.coefficient, atom(term.atom).range);
    if (!part) return std::nullopt;
    sum = sum + *part;
  }
  return sum;
}

Interval Knowledge::range(Expr term, int depth) {
  if (formulas_.op(term) == Op::Ite && depth < kMaxTermDepth) {
    const auto operands = formulas_.operands(term);
    const Interval then = range_given(operands[0], true, operands[1], depth + 1);
    return hull(then, range_given(operands[0], false, operands[2], depth + 1));
  }
  const Linear form = linear(term);
  const auto least_negated = least(-form);
  return {least(form), least_negated ? std::optional(-*least_negated) : std::nullopt};
}

// After a merge, what a branch knew of its values is kept only under the branch's condition.
Interval Knowledge::range_given(Expr condition, bool truth, Expr term, int depth) {
  if (open_cases_ == kMaxOpenCases) return range(term, depth);
  const std::size_t before = mark();
  ++open_cases_;
  assume(condition, truth);
  const bool is_negated = formulas_.op(condition) == Op::Not;
  const auto waiting =
      consequences_.find(is_negated ? formulas_.operands(condition)[0] : condition);
  if (waiting != consequences_.end()) {
    const smt::Exprs& all = waiting->second[truth != is_negated ? 1 : 0];
    const auto count = static_cast<std::ptrdiff_t>(std::min(all.size(), kMaxConsequences));
    for (const Expr fact : smt::Exprs(all.end() - count, all.end())) assume(fact, true);
  }
  Interval found = range(term, depth);
  --open_cases_;
  forget_since(before);
  return found;
}

void Knowledge::narrow(Expr term, const Interval& interval) {
  Interval& known = atom(term).range;
  Interval narrowed = overlap(known, interval);
  if (narrowed.low == known.low && narrowed.high == known.high) return;
  undo_.emplace_back([&known, before = known] { known = before; });
  known = std::move(narrowed);
}

void Knowledge::assume_nonnegative(const Linear& form) {
  if (form.terms.size() > kMaxTerms) return;
  for (const Monomial& term : form.terms) {
    if (const auto least_negated = least(Linear{0, {term}} - form)) {
      narrow(term.atom, solve_for(term.coefficient, -*least_negated));
    }
    if (form.terms.size() == 1) break;
    std::vector<Linear>& inequalities = atom(term.atom).inequalities;
    inequalities.push_back(form);
    undo_.emplace_back([&inequalities] { inequalities.pop_back(); });
  }
}

void Knowledge::assume_equation(Expr equation) {
  const Expr left = formulas_.operands(equation)[0];
  const Expr right = formulas_.operands(equation)[1];
  const bool defines = formulas_.op(left) == Op::Apply;
  const bool mentioned_before = atoms_.contains(left);
  if (defines) narrow(left, range(right));

  Linear value = linear(right);
  const bool substitutes = defines && !atom(left).value && value.terms.size() < kMaxTerms &&
                           formulas_.op(right) != Op::Ite;
  if (mentioned_before || !substitutes) {
    const Linear gap = difference(equation);
    assume_nonnegative(gap);
    assume_nonnegative(-gap);
  }
  if (substitutes) {
    std::optional<Linear>& known = atom(left).value;
    known = std::move(value);
    undo_.emplace_back([&known] { known.reset(); });
  }
}

bool Knowledge::shows_nonnegative(const Linear& form) {
  steps_left_ = kMaxSteps;
  for (int depth = 0; depth <= kMaxChain; ++depth) {
    if (search(form, depth)) return true;
  }
  return false;
}

// Cancels one atom against a known inequality at each step, the newest inequalities first.
bool Knowledge::search(const Linear& form, int depth) {
  if (depth == 0) {
    const auto bound = least(form);
    return bound && bound->sign() >= 0;
  }
  if (form.terms.size() > kMaxTerms) return false;
  for (const Monomial& term : form.terms) {
    const std::vector<Linear>& facts = atom(term.atom).inequalities;
    for (std::size_t age = 0; age < std::min(facts.size(), kFactsTriedPerAtom); ++age) {
      const Linear& fact = facts[facts.size() - 1 - age];
      const Integer& in_fact = find_term(fact, term.atom)->coefficient;
      if (in_fact.sign() != term.coefficient.sign()) continue;
      if (steps_left_-- <= 0) return false;
      if (search(combine(weight(in_fact), form, -weight(term.coefficient), fact), depth - 1))
        return true;
    }
  }
  return false;
}

}  // namespace b17::settle
