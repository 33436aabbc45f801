#include "bit_vectors/translation.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace b17::goals::bit_vectors {
namespace {

constexpr std::size_t kMostLevelsTranslated = 300;  // so the C++ stack holds, in any build
constexpr std::size_t kWidestLiteral = 256;
constexpr std::size_t kMostPairsCompared = 20'000;
constexpr int kMostLevelsLikened = 3;

}  // namespace

void Translation::watch(Formula term) {
  query_.watched.push_back(term.sort() == smt::kBool ? proposition(term)
                                                     : words_.as_signed(word(term)));
}

Formula Translation::proposition(Formula formula) {
  if (const auto known = translated_.find(formula); known != translated_.end())
    return known->second;
  ++depth_;
  const Formula made =
      depth_ < kMostLevelsTranslated ? new_proposition(formula) : words_.variable(smt::kBool);
  --depth_;
  return translated_[formula] = made;
}

Formula Translation::new_proposition(Formula formula) {
  const Formulas operands = formula.operands();
  const auto all = [&] {
    smt::Exprs parts;
    for (const Formula operand : operands) parts.push_back(proposition(operand));
    return parts;
  };
  const auto less = [&](Formula lower, Formula upper) {
    const Word first = word(lower);
    return words_.less(first, word(upper));
  };
  smt::Formulas& store = query_.formulas;
  switch (formula.op()) {
    using enum smt::Op;
    case True:
    case False:
      return words_.truth(formula.op() == True);
    case Not:
      return !proposition(operands[0]);
    case And:
      return {store, store.conjunction(all())};
    case Or:
      return {store, store.disjunction(all())};
    case Implies: {
      const Formula premise = proposition(operands[0]);
      return premise.op() == False ? !premise : implies(premise, proposition(operands[1]));
    }
    case Ite: {
      const smt::Exprs parts = all();
      return {store, store.ite(parts[0], parts[1], parts[2])};
    }
    case Equal:
      return equation(operands[0], operands[1]);
    case Less:
      return less(operands[0], operands[1]);
    case LessEqual:
      return !proposition(operands[1] < operands[0]);
      // clang-format off
    case Apply: case Select: case Test: case Project: case Forall: case Exists: case Number:
    case Bound: case Add: case Subtract: case Multiply: case Negate: case Div: case Mod: case Store:
    case Construct: case Trigger: case BitVector:
      break;
      // clang-format on
  }
  note_variable(formula);
  return words_.variable(smt::kBool);
}

Formula Translation::equation(Formula left, Formula right) {
  if (left.is(right)) return words_.truth(true);
  if (left.sort() == smt::kInt) {
    const Word first = word(left);
    return words_.equal(first, word(right));
  }
  const auto value = [&](Formula side) {
    return side.sort() == smt::kBool ? proposition(side) : identity(side);
  };
  const Formula first = value(left);
  return equal(first, value(right));
}

Word Translation::word(Formula term) {
  if (const auto known = integers_.find(term); known != integers_.end()) return known->second;
  ++depth_;
  Word made = depth_ < kMostLevelsTranslated ? new_word(term) : unknown(term);
  --depth_;
  return integers_[term] = std::move(made);
}

Word Translation::new_word(Formula term) {
  using enum smt::Op;
  const Formulas operands = term.operands();
  const auto is_narrow = [&](Formula number) {
    return term.store().number_of(number).bit_width() <= kWidestLiteral;
  };
  if (term.op() == Number && is_narrow(term)) return words_.literal(term.store().number_of(term));
  if (term.op() == Ite) {
    const Formula condition = proposition(operands[0]);
    if (is_one_of(condition.op(), True, False))
      return word(operands[condition.op() == True ? 1 : 2]);
    const Word then = word(operands[1]);
    return words_.choose(condition, then, word(operands[2]));
  }
  const IntegerFunction* function = integer_function(functions_, term);
  const bool divides = is_one_of(term.op(), Div, Mod) && is_narrow(operands.back());
  if (function == nullptr && !divides && !is_one_of(term.op(), Add, Subtract, Negate, Multiply)) {
    return unknown(term);
  }

  const Word a = word(operands.front());
  const Word b = word(operands.back());
  if (term.op() == Add) return words_.add(a, b);
  if (term.op() == Subtract) return words_.subtract(a, b);
  if (term.op() == Negate) return words_.subtract(words_.literal(0), a);
  if (divides) {
    const Integer divisor = term.store().number_of(operands.back());
    return division(term, words_.floor_division(a, divisor, term.op() == Mod));
  }
  if (function == nullptr) {
    const std::optional<Word> product = words_.multiply(a, b);
    return product ? *product : unknown(term);
  }
  if (function->is_bit_operation()) return words_.bit_operation(*function, a, b);
  const bool wants_remainder = function->operation == IntegerFunction::Operation::Remainder;
  return division(term, words_.truncating_division(a, b, wants_remainder));
}

// Where a division is not exact, even its low bits are unknown.
Word Translation::division(Formula term, Word exact_part) {
  const Formula is_exact = std::exchange(exact_part.exact, words_.truth(true));
  exact_part.saturates = true;
  if (is_exact.op() == smt::Op::True) return exact_part;
  if (term.op() != smt::Op::Mod) return words_.choose(is_exact, exact_part, unknown(term));
  return words_.choose(is_exact, exact_part, words_.unknown(0, exact_part.high));
}

Word Translation::unknown(Formula term) {
  note_variable(term);
  const Bounds::Interval interval = bounds_.of(term);
  return words_.unknown(interval.low, interval.high);
}

// There are enough numbers for all the terms of the sort to differ. Translating makes no new ones.
Formula Translation::identity(Formula term) {
  if (const auto known = translated_.find(term); known != translated_.end()) return known->second;
  const auto [width, is_new] = identity_widths_.try_emplace(term.sort());
  if (is_new) {
    std::size_t count = 0;
    for (std::size_t id = 0; id < term.store().size(); ++id) {
      count += term.store().sort_of(static_cast<smt::Expr>(id)) == term.sort() ? 1 : 0;
    }
    width->second = static_cast<std::uint32_t>(std::bit_width(count));
  }
  note_variable(term);
  return translated_[term] = words_.variable(query_.formulas.bit_vector_sort(width->second));
}

void Translation::note_variable(Formula term) {
  if (is_application(term) && !term.operands().empty()) applications_.push_back(term);
}

// Only a guess at which pairs are worth a fact.
bool Translation::may_be_equal(Formula left, Formula right, int depth) const {
  if (left.op() == smt::Op::Number && right.op() == smt::Op::Number) return left.is(right);
  if (is_scalar(left) || terms_.are_alike(left, right)) return true;
  return depth < kMostLevelsLikened && is_application(left) && head_of(left) == head_of(right) &&
         std::ranges::equal(
             left.operands(), right.operands(),
             [&](Formula own, Formula other) { return may_be_equal(own, other, depth + 1); });
}

void Translation::assume_congruence(std::size_t most_cost) {
  // Those whose last operand is a literal are kept by it, since a table has many that all differ.
  struct Earlier {
    Formulas all;
    Formulas at_unknown;
    std::unordered_map<smt::Expr, Formulas> at_literal;
  };
  std::map<Head, Earlier> by_head;
  std::size_t pairs = 0;
  // Translating the operands may meet more applications.
  for (std::size_t next = 0; next != applications_.size();) {
    const Formula term = applications_[next++];
    const Formula last = term.operands().back();
    const bool is_at_literal = last.op() == smt::Op::Number;
    Earlier& earlier = by_head[head_of(term)];
    Formulas& own_kind = is_at_literal ? earlier.at_literal[last] : earlier.at_unknown;
    Formulas others = is_at_literal ? earlier.at_unknown : earlier.all;
    if (is_at_literal) others.insert(others.end(), own_kind.begin(), own_kind.end());
    for (const Formula other : others) {
      if (++pairs > kMostPairsCompared || cost() > most_cost) return;
      assume_congruent(term, other);
    }
    own_kind.push_back(term);
    earlier.all.push_back(term);
  }
}

void Translation::assume_congruent(Formula left, Formula right) {
  const Formulas own = left.operands();
  const Formulas others = right.operands();
  const auto may_match = [&](Formula one, Formula other) { return may_be_equal(one, other, 0); };
  if (!std::ranges::equal(own, others, may_match)) return;
  Formula same = left.with(left.store().truth(true));
  for (std::size_t at = 0; at < own.size(); ++at) same = same && equal(own[at], others[at]);
  assume(implies(same, equal(left, right)));
}

}  // namespace b17::goals::bit_vectors
