// Small pieces of IR that the source does not spell out.
#pragma once

#include <memory>
#include <utility>
#include <variant>
#include <vector>

#include "b17/ir.hpp"

namespace b17::lower {

template <typename... Parts>
ir::Exprs list_of(Parts... parts) {
  ir::Exprs list;
  list.reserve(sizeof...(parts));
  (list.push_back(std::move(parts)), ...);
  return list;
}

inline ir::ExprPtr boxed(ir::Expr expr) { return std::make_unique<ir::Expr>(std::move(expr)); }

// An operation on one operand that stands for the same term.
inline ir::Expr wrapped(ir::Op op, Type type, ir::Expr operand) {
  ir::Expr whole{.origin = operand.origin, .type = type, .ghost = operand.ghost};
  whole.form = ir::Operation{.op = op, .operands = list_of(std::move(operand))};
  return whole;
}

inline ir::Expr negated(ir::Expr condition) {
  const Type type = condition.type;
  return wrapped(ir::Op::Not, type, std::move(condition));
}

// The operation, if the expression selects a part of its first operand.
inline const ir::Operation* as_step(const ir::Expr& expr) {
  using enum ir::Op;
  const auto* step = expr.as<ir::Operation>();
  const bool selects = step != nullptr && is_one_of(step->op, Element, Project, Slice, Take, Drop);
  return selects ? step : nullptr;
}

// What a run of steps starts from.
inline const ir::Expr& whole_of(const ir::Expr& part) {
  const ir::Expr* whole = &part;
  while (const ir::Operation* step = as_step(*whole)) whole = &step->operands.front();
  return *whole;
}

constexpr bool is_comparison(Kind kind) {
  return is_one_of(kind, Kind::Less, Kind::LessEqual, Kind::Greater, Kind::GreaterEqual,
                   Kind::Equal, Kind::NotEqual);
}

// The blocks directly inside a statement, for a pass that adds to them.
inline std::vector<ir::Block*> blocks_in(ir::Stmt& statement) {
  if (auto* inner = std::get_if<ir::Block>(&statement.form)) return {inner};
  if (auto* assertion = std::get_if<ir::Assert>(&statement.form)) return {&assertion->proof};
  if (auto* branch = std::get_if<ir::If>(&statement.form))
    return {&branch->then, &branch->otherwise};
  if (auto* loop = std::get_if<ir::Loop>(&statement.form)) return {&loop->body};
  std::vector<ir::Block*> bodies;
  if (auto* match = std::get_if<ir::Match>(&statement.form)) {
    for (ir::Match::Arm& arm : match->arms) bodies.push_back(&arm.body);
  }
  return bodies;
}

// What a step selects from.
inline ir::Expr& subject_of(ir::Expr& step) {
  return std::get<ir::Operation>(step.form).operands.front();
}

}  // namespace b17::lower
