// Small questions about lowered runtime code.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "b17/ir.hpp"

namespace b17::backend_rust {

// The expression under any conversions that keep its value.
const ir::Expr& unconverted(const ir::Expr& expr);
// The variable that it is, converted or not; else null.
const Variable* variable_of(const ir::Expr& expr);
// Its value, if it is a number from 0 to 2^20.
std::optional<std::int64_t> small_number(const ir::Expr& expr);
bool mentions(const ir::Expr& expr, const Variable* variable);
// The operands of nested `&&`s, from left to right.
std::vector<const ir::Expr*> conjuncts_of(const ir::Expr& expr);
// The expressions directly below it that are evaluated whenever it is.
std::vector<const ir::Expr*> certain_operands(const ir::Expr& expr);

// What the statement itself assigns, pushes to or lends.
std::vector<const ir::Expr*> written_places(const ir::Stmt& statement);
// A `return`, a `panic`, a `break` or a `continue`.
bool is_jump(const ir::Stmt& statement);

// Each visits what runs, at any depth and parents first.
void each_statement(const ir::Block& block, const std::function<void(const ir::Stmt&)>& visit);
void each_expression(const ir::Block& block, const std::function<void(const ir::Expr&)>& visit);

// How often it names the variable, to read or to write it.
std::size_t uses_in(const ir::Block& block, const Variable* variable);

}  // namespace b17::backend_rust
