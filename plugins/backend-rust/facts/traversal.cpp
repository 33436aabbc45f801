#include "facts/traversal.hpp"

namespace b17::backend_rust {

const ir::Expr& unconverted(const ir::Expr& expr) {
  const ir::Expr* inner = &expr;
  while (const ir::Operation* conversion = inner->as(ir::Op::Convert))
    inner = &conversion->operands.front();
  return *inner;
}

const Variable* variable_of(const ir::Expr& expr) {
  const auto* read = unconverted(expr).as<ir::Read>();
  return read == nullptr ? nullptr : read->variable;
}

std::optional<std::int64_t> small_number(const ir::Expr& expr) {
  const auto* number = unconverted(expr).as<ir::Number>();
  if (number == nullptr || number->value.sign() < 0 || number->value > Integer(1 << 20))
    return std::nullopt;
  return number->value.to_i64();
}

bool mentions(const ir::Expr& expr, const Variable* variable) {
  bool found = false;
  ir::walk(expr, [&](const ir::Expr& part) { found = found || variable_of(part) == variable; });
  return found;
}

std::vector<const ir::Expr*> conjuncts_of(const ir::Expr& expr) {
  const auto* logic = expr.as<ir::ShortCircuit>();
  if (logic == nullptr || logic->connective != ir::ShortCircuit::Connective::And) return {&expr};
  std::vector<const ir::Expr*> all = conjuncts_of(*logic->left);
  for (const ir::Expr* each : conjuncts_of(*logic->right)) all.push_back(each);
  return all;
}

std::vector<const ir::Expr*> certain_operands(const ir::Expr& expr) {
  if (const auto* logic = expr.as<ir::ShortCircuit>()) return {logic->left.get()};
  if (const auto* choice = expr.as<ir::Conditional>()) return {choice->condition.get()};
  if (const auto* cases = expr.as<ir::Cases>()) return {cases->subject.get()};
  std::vector<const ir::Expr*> operands;
  if (const auto* operation = expr.as<ir::Operation>()) {
    for (const ir::Expr& each : operation->operands) operands.push_back(&each);
  } else if (const auto* apply = expr.as<ir::Apply>()) {
    for (const ir::Expr& each : apply->arguments) operands.push_back(&each);
  }
  return operands;
}

std::vector<const ir::Expr*> written_places(const ir::Stmt& statement) {
  if (const auto* assign = statement.as<ir::Assign>()) return {&assign->place};
  if (const auto* replace = statement.as<ir::Replace>()) return {&replace->place};
  if (const auto* push = statement.as<ir::Push>()) return {&push->place};
  std::vector<const ir::Expr*> places;
  if (const auto* call = statement.as<ir::Call>()) {
    for (const ir::Expr& argument : call->arguments) {
      if (const ir::Operation* loan = argument.as(ir::Op::Lend))
        places.push_back(&loan->operands.front());
    }
  }
  return places;
}

bool is_jump(const ir::Stmt& statement) {
  return statement.as<ir::Return>() != nullptr || statement.as<ir::Panic>() != nullptr ||
         statement.as<ir::Break>() != nullptr || statement.as<ir::Continue>() != nullptr;
}

void each_statement(const ir::Block& block, const std::function<void(const ir::Stmt&)>& visit) {
  for (const ir::Stmt& statement : block.statements) {
    if (statement.ghost) continue;
    visit(statement);
    ir::for_each_part(
        statement, [](const ir::Expr&) {},
        [&](const ir::Block& inner) { each_statement(inner, visit); });
  }
}

void each_expression(const ir::Block& block, const std::function<void(const ir::Expr&)>& visit) {
  each_statement(block, [&](const ir::Stmt& statement) {
    ir::for_each_part(
        statement,
        [&](const ir::Expr& expr) {
          if (!expr.ghost) ir::walk(expr, visit);
        },
        [](const ir::Block&) {});
  });
}

std::size_t uses_in(const ir::Block& block, const Variable* variable) {
  std::size_t uses = 0;
  each_expression(block, [&](const ir::Expr& expr) {
    const auto* read = expr.as<ir::Read>();
    uses += read != nullptr && read->variable == variable ? 1U : 0U;
  });
  return uses;
}

}  // namespace b17::backend_rust
