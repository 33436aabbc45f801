// Bindings, branches and the simple statements.
#include <utility>
#include <variant>

#include "b17/errors.hpp"
#include "program/execution.hpp"
#include "program/goal_text.hpp"
#include "program/patterns.hpp"

namespace b17::goals {

void Execution::execute(const ir::Block& block) {
  for (const ir::Stmt& statement : block.statements) {
    if (!path_.state().reachable) return;
    require_charged();
    if (!statement.charges.empty()) uncharged_ = &statement;
    std::visit([&](const auto& form) { execute(statement, form); }, statement.form);
    require_charged();
  }
}

// Each form makes its charges at its own moment, and none may forget to.
void Execution::require_charged() const {
  if (uncharged_ != nullptr) throw Fault(node_id(uncharged_->origin) + " was not charged");
}

void Execution::execute(const ir::Stmt& statement, const ir::Block& block) {
  charge(statement, path_.goal_count());
  execute(block);
}

void Execution::execute(const ir::Stmt& statement, const ir::Let& let) {
  const std::uint32_t first_goal = path_.goal_count();
  const Formula value = path_.evaluate(let.value);
  charge(statement, first_goal);
  path_.assign(*let.variable, value, statement.origin, first_goal);
  state_built_length(*let.variable, let.value, statement.origin);
}

void Execution::execute(const ir::Stmt& statement, const ir::If& branch) {
  const std::uint32_t first_goal = path_.goal_count();
  const Formula test = path_.evaluate(branch.condition);
  charge(statement, first_goal);
  Path::State start = path_.state();
  std::vector<Path::Branch> branches;
  for (const auto& [condition, body] :
       {std::pair(test, &branch.then), std::pair(!test, &branch.otherwise)}) {
    path_.state() = start;
    path_.assume(condition, Fact::Source::Condition, branch.condition.origin);
    execute(*body);
    branches.push_back({condition, path_.state()});
  }
  path_.merge(std::move(start), std::move(branches), statement.origin);
}

void Execution::execute(const ir::Stmt& statement, const ir::Match& match) {
  const std::uint32_t first_goal = path_.goal_count();
  Matcher matcher(path_.evaluate(match.subject));
  const std::uint32_t subject_defined =
      path_.with_ghost_types(path_.basis_since(first_goal), statement.ghost);
  charge(statement, first_goal);
  Path::State start = path_.state();
  std::vector<Path::Branch> branches;
  for (const ir::Match::Arm& arm : match.arms) {
    path_.state() = start;
    const Formula condition = matcher.next(arm.pattern, path_.scope());
    path_.assume(condition, Fact::Source::Condition, arm.pattern.origin);
    for (const Variable* variable : variables_of(arm.pattern)) {
      path_.assume(theory_.typing(variable->type, path_.scope().values[variable->slot]),
                   Fact::Source::Typing, variable->declaration, subject_defined);
    }
    execute(arm.body);
    branches.push_back({condition, path_.state()});
  }
  path_.merge(std::move(start), std::move(branches), statement.origin);
}

void Execution::execute(const ir::Stmt& statement, const ir::Return& exit) {
  const std::uint32_t first_goal = path_.goal_count();
  const Formulas returned = path_.evaluate(exit.values);
  charge(statement, first_goal);
  for (std::size_t i = 0; i < returned.size(); ++i) {
    const Variable& result = *function_.results[i];
    // A variable has its type's facts already, and under its own constant so do its invariants.
    if (exit.values[i].as<ir::Read>() != nullptr) {
      path_.scope().values[result.slot] = returned[i];
    } else {
      path_.assign(result, returned[i], statement.origin, first_goal);
    }
  }
  leave(statement.origin);
}

void Execution::execute(const ir::Stmt& statement, const ir::Panic& /*panic*/) {
  if (function_.panic_condition) {
    prove_clause({.family = Family::Panic, .node = statement.origin}, *function_.panic_condition,
                 Mode::Assumed);
  }
  check_cost(statement.origin);
  path_.state().reachable = false;
}

void Execution::execute(const ir::Stmt& statement, const ir::Print& output) {
  const std::uint32_t first_goal = path_.goal_count();
  path_.evaluate(output.value);
  charge(statement, first_goal);
}

void Execution::execute(const ir::Stmt& statement, const ir::Assert& assertion) {
  const GoalSite site{.family = assertion.family, .node = statement.origin};
  if (assertion.proof.statements.empty()) {
    prove_clause(site, assertion.claim, Mode::Checked);
    return;
  }
  Path::State before = path_.state();
  execute(assertion.proof);
  const std::uint32_t goal = prove_clause(site, assertion.claim, Mode::Checked);
  path_.state() = std::move(before);
  path_.assume(path_.evaluate(assertion.claim, Mode::Assumed), Fact::Source::EarlierGoal,
               statement.origin, path_.basis_since(goal));
}

// One that isn't ghost only declares variables for the branches after it to set.
void Execution::execute(const ir::Stmt& statement, const ir::Obtain& obtain) {
  const std::uint32_t first_goal = path_.goal_count();
  if (statement.ghost) {
    Formula claim;
    {
      const Formulas binders = translator_.bind(obtain.witnesses, path_.scope());
      const Scope::Within inside(path_.scope(), binders);
      const Formula typed = translator_.guard(obtain.witnesses, path_.scope());
      const Scope::Within in_range(path_.scope(), typed);
      claim = exists(binders, typed && path_.evaluate(obtain.claim));
    }
    const build::Node text =
        build::form(Kind::Exists, build::copy_each(statement.origin.operands()));
    path_.prove({.family = Family::Assert, .node = statement.origin, .text = path_.show(text)},
                claim);
  }

  for (const Variable* witness : obtain.witnesses) path_.havoc(*witness, statement.origin);
  const Formula witnessed = path_.evaluate(obtain.claim, Mode::Assumed);
  path_.assume(witnessed, Fact::Source::Witness, statement.origin, path_.basis_since(first_goal));
}

}  // namespace b17::goals
