// The function being built: its variables and types, and the block that statements go to.
#pragma once

#include <cstdint>
#include <string_view>
#include <utility>

#include "b17/ir.hpp"
#include "b17/stages/lowering.hpp"
#include "write_sets.hpp"

namespace b17::lower {

// Gives a setting another value until the end of the scope.
template <typename T>
class Override {
 public:
  Override(T& setting, T value) : setting_(setting), before_(std::exchange(setting, value)) {}
  ~Override() { setting_ = before_; }
  Override(const Override&) = delete;
  Override& operator=(const Override&) = delete;

 private:
  T& setting_;
  T before_;
};

class Frame {
 public:
  using ExprForm = decltype(ir::Expr::form);
  using StmtForm = decltype(ir::Stmt::form);
  // Which value the name of a lent parameter stands for.
  enum class Moment : std::uint8_t { Entry, Now, Exit };

  // Fills in the function's variables, parameters, results and loans, and `steps` if it has that.
  Frame(const Module& module, ir::Function& function, Lowerer::Extent extent);

  const Module& module() const { return module_; }
  const Item& item() const { return *function_.instance.item; }
  const ir::Function& function() const { return function_; }
  WriteSets& write_sets() { return write_sets_; }

  // Whether runtime code here is charged for its steps.
  bool counts() const { return function_.steps != nullptr && !ghost_; }
  bool keeps_ghost_statements() const { return extent_ != Lowerer::Extent::Counted; }

  bool is_ghost() const { return ghost_; }
  [[nodiscard]] Override<bool> ghost_if(bool ghost) { return {ghost_, ghost_ || ghost}; }
  [[nodiscard]] Override<Moment> at(Moment moment) { return {moment_, moment}; }

  // As they are in this instance.
  Type type(Type written) const;
  Type type_of(Term term) const { return type(module_.type_of(term)); }
  Type plain(TypeKind kind) const { return module_.types().make(kind); }
  const Variable& variable(Term name) const;
  // The same, at the moment that is in force.
  const Variable& now(const Variable& variable) const;
  // The variable of a Name, which is noted as declared here.
  const Variable& declare(Term name);
  Variable& temporary(std::string_view name, Term origin, Type type);

  ir::Expr expr(Term origin, Type type, ExprForm form) const;
  ir::Expr read(const Variable& variable, Term origin) const;
  // The last read of a temporary.
  ir::Expr take(const Variable& variable, Term origin) const;
  ir::Expr operation(Term origin, Type type, ir::Op op, ir::Exprs operands) const;

  // Every statement goes through here, so no loop can miss a write.
  void emit(Term origin, StmtForm form);
  // The step that a pass of a loop takes as it begins.
  void charge_pass(Term loop);
  // Statements that were captured earlier.
  void splice(ir::Block captured);
  // The statements that `fill` emits.
  template <typename Fill>
  ir::Block capture(const Fill& fill) {
    ir::Block block;
    const Override<ir::Block*> redirected(block_, &block);
    fill();
    return block;
  }

 private:
  Variable& add(const Variable& variable);
  void open_loan(const Variable*& parameter);
  ir::Block& block(Term origin) const;

  const Module& module_;
  ir::Function& function_;
  Lowerer::Extent extent_;
  WriteSets write_sets_;
  ir::Block* block_ = nullptr;
  bool ghost_ = false;
  Moment moment_ = Moment::Now;
};

}  // namespace b17::lower
