#include "frame.hpp"

#include <algorithm>
#include <limits>
#include <memory>

#include "b17/errors.hpp"
#include "footprint.hpp"

namespace b17::lower {

Frame::Frame(const Module& module, ir::Function& function, Lowerer::Extent extent)
    : module_(module), function_(function), extent_(extent) {
  for (const auto& variable : item().variables) {
    if (function.instance.type_arguments.empty()) {
      function.variables.push_back(variable.get());
    } else {
      add(*variable).type = type(variable->type);
    }
  }
  for (const Variable* result : item().results) {
    function.results.push_back(function.variables[result->slot]);
  }
  for (const Variable* parameter : item().parameters) {
    function.parameters.push_back(function.variables[parameter->slot]);
    if (parameter->holding == Holding::Lent) open_loan(function.parameters.back());
  }
  if (extent == Lowerer::Extent::Counted ||
      (extent == Lowerer::Extent::Whole && item().counts_steps)) {
    const auto ghost = ghost_if(true);
    Variable& steps = temporary("steps", item().declaration, plain(TypeKind::Int));
    steps.is_mutable = true;
    function.steps = &steps;
  }
}

// The author's variable is the one that the body writes. Its first and last values get their own.
void Frame::open_loan(const Variable*& parameter) {
  Variable& entry = add(*parameter);
  entry.is_mutable = false;
  Variable& exit = add(entry);
  exit.role = Variable::Role::Result;
  exit.ghost = true;
  exit.holding = Holding::Owned;
  function_.results.push_back(&exit);
  function_.loans.push_back({.entry = &entry, .current = parameter});
  parameter = &entry;
}

Variable& Frame::add(const Variable& variable) {
  Variable& added = *function_.temporaries.emplace_back(std::make_unique<Variable>(variable));
  added.slot = static_cast<std::uint32_t>(function_.variables.size());
  function_.variables.push_back(&added);
  return added;
}

Type Frame::type(Type written) const {
  const std::vector<Type>& arguments = function_.instance.type_arguments;
  return arguments.empty() || !written ? written : module_.types().substitute(written, arguments);
}

const Variable& Frame::variable(Term name) const {
  return *function_.variables[module_.variable(name).slot];
}

const Variable& Frame::now(const Variable& variable) const {
  const auto loan = std::ranges::find(function_.loans, &variable, &ir::Loan::current);
  if (loan == function_.loans.end() || moment_ == Moment::Now) {
    return *function_.variables[variable.slot];
  }
  if (moment_ == Moment::Entry) return *loan->entry;
  return **(function_.results.end() - (function_.loans.end() - loan));
}

const Variable& Frame::declare(Term name) {
  const Variable& declared = variable(name);
  write_sets_.declare(declared);
  return declared;
}

// Its scope is empty, since the author can name it nowhere.
Variable& Frame::temporary(std::string_view name, Term origin, Type type) {
  Variable& added = add({.name = name,
                         .declaration = origin,
                         .type = type,
                         .ghost = ghost_,
                         .scope_start = std::numeric_limits<std::uint32_t>::max(),
                         .scope = origin});
  write_sets_.declare(added);
  return added;
}

ir::Expr Frame::expr(Term origin, Type type, ExprForm form) const {
  return {.origin = origin, .type = type, .ghost = ghost_, .form = std::move(form)};
}

ir::Expr Frame::read(const Variable& variable, Term origin) const {
  return expr(origin, variable.type, ir::Read{&variable});
}

ir::Expr Frame::take(const Variable& variable, Term origin) const {
  const bool moves = !ghost_ && variable.holding == Holding::Owned && !variable.type.is_scalar();
  return expr(origin, variable.type, ir::Read{&variable, moves});
}

ir::Expr Frame::operation(Term origin, Type type, ir::Op op, ir::Exprs operands) const {
  return expr(origin, type, ir::Operation{.op = op, .operands = std::move(operands)});
}

ir::Block& Frame::block(Term origin) const {
  if (block_ == nullptr) throw Fault(node_id(origin) + " has an effect where there can be none");
  return *block_;
}

void Frame::emit(Term origin, StmtForm form) {
  ir::Stmt statement{.origin = origin, .ghost = ghost_, .form = std::move(form)};
  if (const auto* inner = statement.as<ir::Block>()) {
    statement.ghost = std::ranges::all_of(inner->statements, &ir::Stmt::ghost);
  }
  for (const ir::Expr* place : places_written_by(statement)) write_sets_.write(ir::root_of(*place));
  block(origin).statements.push_back(std::move(statement));
}

void Frame::charge_pass(Term loop) {
  if (!counts()) return;
  const auto ghost = ghost_if(true);
  emit(loop, ir::Block());
  block(loop).statements.back().charges.push_back(
      {loop, ir::Charge::Amount{expr(loop, plain(TypeKind::Int), ir::Number{1})}});
}

void Frame::splice(ir::Block captured) {
  for (ir::Stmt& statement : captured.statements) {
    block(statement.origin).statements.push_back(std::move(statement));
  }
}

}  // namespace b17::lower
