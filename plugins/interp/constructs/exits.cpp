// The ways out of a def: `return`, `?`, the end of its body, and `panic`.
#include <cstddef>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "compiler.hpp"
#include "machine/contracts.hpp"
#include "machine/faults.hpp"

namespace b17::interp {
namespace {

// Thrown by `?`, through the expressions around it, once the result is in its place.
struct EarlyReturn {};

class Returning final : public Stmt {
 public:
  Returning(Routine& routine, Term term, Terms values)
      : Stmt(term),
        values_(compile_all(routine, values, Use::Runtime)),
        results_(routine.item().results),
        exit_check_(routine, term) {}

  Flow perform(Machine& machine) const override {
    if (values_.size() != results_.size()) [[unlikely]] {
      regroup(machine);
    } else {
      for (std::size_t at = 0; at < values_.size(); ++at) {
        values_[at]->store(machine, machine.frame[results_[at]->slot]);
      }
    }
    if (machine.checking) exit_check_.check(machine);
    return Flow::Returned;
  }

 private:
  // One tuple may give several results, and several values one tuple.
  void regroup(Machine& machine) const {
    if (values_.size() == 1) {
      const Cell tuple = values_.front()->value(machine);
      for (std::size_t at = 0; at < results_.size(); ++at) {
        machine.frame[results_[at]->slot] = tuple[at];
      }
      return;
    }
    Cell tuple = Cell::compound(Tag::Tuple, values_.size());
    for (const ExprPtr& part : values_) tuple.append(part->value(machine));
    machine.frame[results_.front()->slot] = std::move(tuple);
  }

  Exprs values_;
  const std::vector<const Variable*>& results_;
  ExitCheck exit_check_;
};

class Trying final : public Expr {
 public:
  Trying(Routine& routine, Term term)
      : Expr(term),
        operand_(compile(routine, view::Unary(term).operand, Use::Runtime)),
        goes_on_(constructor_of(routine.meaning(term))),
        result_(routine.item().results.at(0)->slot),
        exit_check_(routine, term) {}

  Cell value(Machine& machine) const override {
    machine.step(term());
    Cell outcome = operand_->value(machine);
    if (outcome.object().constructor == goes_on_) return outcome[0];
    machine.frame[result_] = std::move(outcome);
    if (machine.checking) exit_check_.check(machine);
    throw EarlyReturn();
  }

 private:
  ExprPtr operand_;
  const DataConstructor* goes_on_;
  std::uint32_t result_;
  ExitCheck exit_check_;
};

class BodyWithTry final : public Stmt {
 public:
  BodyWithTry(Term body, Stmts statements) : Stmt(body), statements_(std::move(statements)) {}

  Flow perform(Machine& machine) const override {
    try {
      return run_all(statements_, machine);
    } catch (const EarlyReturn&) {
      return Flow::Returned;
    }
  }

 private:
  Stmts statements_;
};

// The standard library is proved, so a checked run tests only the `requires` of a call into it.
// RunOptions::check_defs can ask the same for every def.
class DefBody final : public Stmt {
 public:
  DefBody(const Routine& routine, Stmts statements)
      : Stmt(routine.item().body), routine_(routine), statements_(std::move(statements)) {}

  Flow perform(Machine& machine) const override {
    const bool is_trusted = routine_.item().is_std() || !machine.checks_defs();
    if (!machine.checking || !is_trusted) return run_all(statements_, machine);
    routine_.forget_entry(machine.frame);
    const Unchecked unchecked(machine);
    return run_all(statements_, machine);
  }

 private:
  struct Unchecked {
    explicit Unchecked(Machine& running) : machine(running) { machine.checking = false; }
    ~Unchecked() { machine.checking = true; }
    Machine& machine;
  };
  const Routine& routine_;
  Stmts statements_;
};

Stmts only(StmtPtr statement) {
  Stmts statements;
  statements.push_back(std::move(statement));
  return statements;
}

class Panicking final : public Stmt {
 public:
  Panicking(Routine& routine, Term term) : Stmt(term) {
    if (PanicCheck::is_needed(routine.item())) check_.emplace(routine, term);
  }

  Flow perform(Machine& machine) const override {
    if (check_) check_->check(machine);
    throw Stop{Outcome::Panic, {}, string_value(view::Unary(term()).operand)};
  }

 private:
  std::optional<PanicCheck> check_;
};

}  // namespace

StmtPtr compile_return(Routine& routine, Term term) {
  return std::make_unique<Returning>(routine, term, term.operands());
}

ExprPtr compile_try(Routine& routine, Term term) { return std::make_unique<Trying>(routine, term); }

StmtPtr compile_panic(Routine& routine, Term term) {
  return std::make_unique<Panicking>(routine, term);
}

Stmts compile_body(Routine& routine) {
  const Item& item = routine.item();
  Stmts statements = compile_statements(routine, item.body.operands());
  if (item.kind != Kind::Spec || !routine.is_subset_two()) return statements;
  if (item.results.empty()) {
    statements.push_back(std::make_unique<Returning>(routine, item.def, Terms()));
  }
  bool has_try = false;
  walk(item.body, [&](Term term) { has_try = has_try || term.kind() == Kind::Try; });
  if (has_try) statements = only(std::make_unique<BodyWithTry>(item.body, std::move(statements)));
  return only(std::make_unique<DefBody>(routine, std::move(statements)));
}

}  // namespace b17::interp
