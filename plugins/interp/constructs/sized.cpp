// Arithmetic on the sized integers, bit operations and casts.
#include "constructs/sized.hpp"

#include <cstdint>
#include <memory>

#include "compiler.hpp"
#include "constructs/operators.hpp"
#include "machine/faults.hpp"

namespace b17::interp {
namespace {

constexpr bool is_cast(Kind kind) { return is_one_of(kind, Kind::Cast, Kind::WrapCast); }

class SizedOperator : public Expr {
 public:
  SizedOperator(Routine& routine, Term term, Use use, const SizedForm& sized)
      : Expr(term),
        form(sized),
        left(compile(routine, form.left, use)),
        right(form.right ? compile(routine, form.right, use) : nullptr) {
    for (const Family family : {Family::Overflow, Family::Div}) {
      if (describe(term.kind()).checks.contains(family)) site = &routine.site(family, term, use);
    }
  }

 protected:
  SizedForm form;
  ExprPtr left;
  ExprPtr right;
  Site* site = nullptr;  // null if it can't fault
};

class RuntimeSized final : public SizedOperator {
 public:
  RuntimeSized(Routine& routine, Term term, const SizedForm& sized)
      : SizedOperator(routine, term, Use::Runtime, sized),
        module_(routine.module()),
        compares_(is_comparison(term.kind())) {}

  Cell value(Machine& machine) const override {
    const std::int64_t result = word(machine);
    return compares_ ? Cell(Tag::Bool, result) : cell_of(result, form.format);
  }
  std::int64_t compute(Machine& machine) const override {
    machine.step(term());
    const std::int64_t first = left->word(machine);
    const std::int64_t second = right ? right->word(machine) : form.implied;
    const auto result = form.operate(first, second, form.format);
    if (!result) {
      operation_fault(*site, form.format, number(form.left, first), number(form.right, second));
    }
    if (site != nullptr) site->decided = true;
    return *result;
  }

 private:
  Integer number(Term operand, std::int64_t bits) const {
    return operand ? cell_of(bits, module_.type_of(operand).format()).number() : Integer();
  }

  const Module& module_;
  bool compares_;
};

// What a cast takes and the amount of a shift may be any `int` here.
class GhostSized final : public SizedOperator {
 public:
  using SizedOperator::SizedOperator;

  Cell value(Machine& machine) const override {
    machine.step(term());
    const Cell first = left->value(machine);
    const Cell second = right ? right->value(machine) : Cell::integer(first.tag() == Tag::High);
    if (first.is_unknown() || second.is_unknown()) return {};
    const bool is_exact = !first.has_object() && !second.has_object();
    const auto result =
        is_exact || term().kind() == Kind::WrapCast
            ? form.operate(static_cast<std::int64_t>(low_bits(first)), second.word(), form.format)
            : std::nullopt;
    if (!result) operation_fault(*site, form.format, first.number(), second.number());
    if (site != nullptr) site->decided = true;
    return cell_of(*result, form.format);
  }
};

}  // namespace

std::optional<SizedForm> sized_form(const Module& module, Term expression) {
  const Kind kind = expression.kind();
  const Type type = module.type_of(expression);
  if (is_ordering(kind)) {
    const auto [left, right] = view::Binary(expression);
    if (!is_u64(module.type_of(left)) && !is_u64(module.type_of(right))) return std::nullopt;
    return SizedForm{word_operation(kind), kU64, left, right};
  }
  const bool is_on_bits =
      describe(kind).feature == Feature::Bits && !is_one_of(kind, Kind::MinOf, Kind::MaxOf);
  const bool is_sized_arithmetic = is_arithmetic(kind) && type.kind() == TypeKind::Sized;
  if (!is_on_bits && !is_sized_arithmetic) return std::nullopt;
  const Terms operands = expression.operands();
  SizedForm form{word_operation(kind), type.format(), operands[0]};
  if (is_cast(kind)) {
    form.implied = is_u64(module.type_of(form.left));
  } else if (operands.size() > 1) {
    form.right = operands[1];
  }
  return form;
}

ExprPtr compile_sized(Routine& routine, Term term, Use use) {
  const std::optional<SizedForm> form = sized_form(routine.module(), term);
  if (!form) return nullptr;
  if (use == Use::Ghost) return std::make_unique<GhostSized>(routine, term, use, *form);
  return std::make_unique<RuntimeSized>(routine, term, *form);
}

}  // namespace b17::interp
