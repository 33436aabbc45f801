// Runtime arithmetic on i64, comparisons and logic, all in machine words.
#include <cstdint>
#include <memory>

#include "compiler.hpp"
#include "constructs/operators.hpp"
#include "machine/faults.hpp"

namespace b17::interp {
namespace {

class Scalar : public Expr {
 public:
  Scalar(Routine& routine, Term term, Tag tag)
      : Expr(term),
        left(compile(routine, *term.operands().begin(), Use::Runtime)),
        right(is_negation(term.kind()) ? nullptr
                                       : compile(routine, view::Binary(term).right, Use::Runtime)),
        tag_(tag) {}

  Cell value(Machine& machine) const final { return {tag_, word(machine)}; }

 protected:
  ExprPtr left;
  ExprPtr right;

 private:
  Tag tag_;
};

template <Kind Operation>
class WordArithmetic final : public Scalar {
 public:
  WordArithmetic(Routine& routine, Term term)
      : Scalar(routine, term, Tag::Word),
        site_(routine.site(divides(Operation) ? Family::Div : Family::Overflow, term,
                           Use::Runtime)) {}

  std::int64_t compute(Machine& machine) const override {
    machine.step(term());
    const std::int64_t first = left->word(machine);
    const std::int64_t second = right->word(machine);
    const auto result = word_arithmetic<Operation>(first, second);
    if (!result) operation_fault(site_, IntegerFormat(), first, second);
    site_.decided = true;
    return *result;
  }

 private:
  Site& site_;
};

template <Kind Relation>
class WordComparison final : public Scalar {
 public:
  WordComparison(Routine& routine, Term term) : Scalar(routine, term, Tag::Bool) {}

  std::int64_t compute(Machine& machine) const override {
    machine.step(term());
    const std::int64_t first = left->word(machine);
    return relates<Relation>(first, right->word(machine));
  }
};

template <Kind Operation>
class WordConnective final : public Scalar {
 public:
  WordConnective(Routine& routine, Term term) : Scalar(routine, term, Tag::Bool) {}

  std::int64_t compute(Machine& machine) const override {
    machine.step(term());
    const bool first = left->word(machine) != 0;
    if (first == (Operation == Kind::Or)) return Operation != Kind::And;
    return right->word(machine);
  }
};

class WordNot final : public Scalar {
 public:
  WordNot(Routine& routine, Term term) : Scalar(routine, term, Tag::Bool) {}

  std::int64_t compute(Machine& machine) const override {
    machine.step(term());
    return left->word(machine) ^ 1;
  }
};

class WordNeg final : public Scalar {
 public:
  WordNeg(Routine& routine, Term term)
      : Scalar(routine, term, Tag::Word),
        site_(routine.site(Family::Overflow, term, Use::Runtime)) {}

  std::int64_t compute(Machine& machine) const override {
    machine.step(term());
    const std::int64_t operand = left->word(machine);
    const auto result = checked_subtract(0, operand);
    if (!result) operation_fault(site_, IntegerFormat(), operand, 0);
    site_.decided = true;
    return *result;
  }

 private:
  Site& site_;
};

}  // namespace

ExprPtr compile_scalar(Routine& routine, Term term) {
  if (ExprPtr sized = compile_sized(routine, term, Use::Runtime)) return sized;
  if (!routine.meaning(term.operands()[0]).type.is_scalar()) {
    return compile_structural_comparison(routine, term);
  }
  if (term.kind() == Kind::Not) return std::make_unique<WordNot>(routine, term);
  if (term.kind() == Kind::Neg) return std::make_unique<WordNeg>(routine, term);
  return binary_node<WordArithmetic, WordComparison, WordConnective>(routine, term);
}

}  // namespace b17::interp
