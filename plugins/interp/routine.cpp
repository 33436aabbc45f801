#include <memory>
#include <string>

#include "b17/errors.hpp"
#include "b17/kit/outside.hpp"
#include "compiler.hpp"
#include "machine/contracts.hpp"
#include "values/numbers.hpp"

namespace b17::interp {
namespace {

// Whether a form takes something out of its operand, and can't fault.
bool is_total_read(const Module& module, Term term) {
  if (term.kind() == Kind::Field) return module.meaning(term).item->data.constructors.size() == 1;
  return is_one_of(term.kind(), Kind::Old, Kind::Get, Kind::Len);
}

}  // namespace

Routine::Routine(Compiler& compiler, const Item& item)
    : compiler_(compiler),
      item_(item),
      measure_slot_(item.variables.size()),
      frame_size_(taken_slot() + (item.counts_steps ? 2 : 0)),
      passes_handles_(b17::passes_handles(compiler.module(), item)) {
  for (const auto& variable : item.variables) {
    if (variable->holding == Holding::Lent) lent_slots_.push_back(variable->slot);
    if (variable->holding == Holding::Borrowed && variable->scope) {
      local_borrows_.push_back(variable.get());
    }
  }
  if (lent_slots_.empty()) return;
  // A vector that is kept makes the first write copy it, so no more is kept than is read: of
  // `len(old(stack).items)`, one number.
  const auto keep_entry = [&](Term read) {
    if (read.kind() != Kind::Variable || module().variable(read).holding != Holding::Lent) return;
    if (!is_under_old(read)) return;
    while (is_total_read(module(), read.parent())) read = read.parent();
    entry_slots_[read] = static_cast<std::uint32_t>(frame_size_++);
  };
  walk(item.declaration, keep_entry);
  if (item.def) walk(item.def, keep_entry);
}

Cell Routine::read_on_entry(Term read, const Cell* frame) const {
  if (read.kind() == Kind::Variable) return frame[slot(read)];
  Cell whole = read_on_entry(read.operands()[0], frame);
  if (read.kind() == Kind::Old) return whole;
  return read.kind() == Kind::Len ? count_cell(whole.size()) : whole[meaning(read).field];
}

std::optional<std::uint32_t> Routine::entry_slot(Term expression) const {
  const auto found = entry_slots_.find(expression);
  return found == entry_slots_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::uint32_t> Routine::slot_if_named(Term name) const {
  if (meaning(name).variable == nullptr) return std::nullopt;
  return slot(name);
}

const Module& Routine::module() const { return compiler_.module(); }

Site& Routine::site(Family family, Term node, Use use) const {
  return compiler_.site(family, node, {}, use);
}

Site& Routine::site(Family family, Term node, Term clause) const {
  return compiler_.site(family, node, clause, Use::Ghost);
}

const Routine::Contract& Routine::contract() {
  if (contract_) return *contract_;
  Contract contract;
  for (const Term clause : item_.preconditions) contract.preconditions.push_back(&ghost(clause));
  for (const Term clause : item_.postconditions) contract.postconditions.push_back(&ghost(clause));
  for (const Term clause : item_.promises) contract.postconditions.push_back(&ghost(clause));
  if (item_.recursive && item_.measure) contract.measure = &ghost(item_.measure);
  if (item_.panic_condition) contract.panics = &ghost(item_.panic_condition);
  contract_ = std::make_unique<Contract>(std::move(contract));
  return *contract_;
}

const Stmts& Routine::first_body() {
  if (!item_.body && !item_.is_extern) {
    const std::string name(item_.name);
    const bool is_infix = item_.declaration.tree().spelling() == Spelling::Infix;
    const std::string def =
        is_infix ? "`def " + name + " { ... }`" : "(def " + name + " (body ...))";
    throw UsageError("the run reached `" + name + "`, a spec with no def; write " + def +
                     " to run it");
  }
  body_ = std::make_unique<Stmts>(item_.is_extern ? compile_extern(*this) : compile_body(*this));
  return *body_;
}

const Expr& Routine::ghost(Term expression) {
  ExprPtr& compiled = ghosts_[expression];
  if (!compiled) compiled = compile(*this, expression, Use::Ghost);
  return *compiled;
}

Cell Routine::evaluate(Machine& machine) {
  if (!definition_) {
    const Term body = item_.is_extern ? item_.declaration : view::Unary(item_.body).operand;
    const Use use = item_.is_pure ? Use::Runtime : Use::Ghost;
    definition_ = item_.is_extern ? compile_model(item_) : compile(*this, body, use);
    exit_check_ = std::make_shared<ExitCheck>(*this, body);
  }
  Cell result = definition_->value(machine);
  if (item_.postconditions.empty() && !item_.cost) return result;
  if (!item_.results.empty()) machine.frame[item_.results.front()->slot] = result;
  if (machine.checking && !item_.is_std()) exit_check_->check(machine);
  return result;
}

}  // namespace b17::interp
