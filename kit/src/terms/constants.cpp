// Folds the arithmetic that programs write their constants in.
#include <cstddef>
#include <cstdint>

#include "b17/kit/analysis.hpp"
#include "b17/views.hpp"

namespace b17 {
namespace {

// Ghost arithmetic has no range to stop it growing.
constexpr std::size_t kWidestConstant = 512;

std::optional<Integer> shifted_left(Integer value, const Integer& amount, Type type) {
  if (amount < 0 || amount >= type.format().bits) return std::nullopt;
  for (std::int64_t step = 0; step < amount.to_i64(); ++step) value = value * 2;
  return type.format().wrap(value);
}

std::optional<Integer> fold_binary(const Module& module, Term term) {
  const view::Binary sides(term);
  const auto left = constant_value(module, sides.left);
  const auto right = left ? constant_value(module, sides.right) : std::nullopt;
  if (!left || !right) return std::nullopt;
  if (term.kind() == Kind::Add) return *left + *right;
  if (term.kind() == Kind::Subtract) return *left - *right;
  if (term.kind() == Kind::Multiply) return *left * *right;
  if (term.kind() == Kind::ShiftLeft) return shifted_left(*left, *right, module.type_of(term));
  if (*right <= 0) return std::nullopt;
  return term.kind() == Kind::Divide ? *left / *right : *left % *right;
}

std::optional<Integer> fold(const Module& module, Term term) {
  switch (term.kind()) {
    case Kind::Integer:
      return Integer::parse(term.text());
    case Kind::MinOf:
      return module.type_of(term).format().min();
    case Kind::MaxOf:
      return module.type_of(term).format().max();
    case Kind::Cast:
      return constant_value(module, view::Binary(term).left);
    case Kind::Apply:
      return module.meaning(term).item->constant;
    case Kind::Neg: {
      const auto operand = constant_value(module, view::Unary(term).operand);
      return operand ? std::optional(-*operand) : std::nullopt;
    }
    case Kind::Add:
    case Kind::Subtract:
    case Kind::Multiply:
    case Kind::Divide:
    case Kind::Remainder:
    case Kind::ShiftLeft:
      return fold_binary(module, term);
    default:
      return std::nullopt;
  }
}

}  // namespace

std::optional<Integer> constant_value(const Module& module, Term term) {
  const Type type = module.type_of(term);
  if (!type || !type.is_integer()) return std::nullopt;
  auto value = fold(module, term);
  if (!value) return value;
  const bool fits =
      type.is_sized_integer() ? type.format().holds(*value) : value->bit_width() <= kWidestConstant;
  return fits ? value : std::nullopt;
}

}  // namespace b17
