#include "b17/kit/measures.hpp"

#include <algorithm>

#include "b17/views.hpp"

namespace b17 {
namespace {

bool has_measurable_test(const Module& module, Term condition) {
  const Kind kind = condition.kind();
  if (is_one_of(kind, Kind::And, Kind::Or, Kind::Not)) {
    return std::ranges::any_of(condition.operands(),
                               [&](Term operand) { return has_measurable_test(module, operand); });
  }
  if (kind == Kind::Is) return true;
  if (!is_one_of(kind, Kind::Less, Kind::LessEqual, Kind::Greater, Kind::GreaterEqual, Kind::Equal,
                 Kind::NotEqual)) {
    return false;
  }
  // A type that has had its error should not get a second one.
  const Type type = module.type_of(view::Binary(condition).left);
  return !type || type.kind() == TypeKind::Invalid || is_measurable(type);
}

}  // namespace

bool can_guess_measure(const Module& module, Term loop) {
  return has_measurable_test(module, view::While(loop).condition);
}

bool can_guess_measure(const Module& /*module*/, const Item& item) {
  return std::ranges::any_of(item.parameters, [](const Variable* parameter) {
    return parameter->type.kind() == TypeKind::Invalid || is_measurable(parameter->type);
  });
}

bool is_measurable(Type type) {
  return type.is_integer() || type.is_sequence() || type.kind() == TypeKind::Data;
}

}  // namespace b17
