// Bindings, branches and the simple statements.
#include <fmt/format.h>

#include <utility>

#include "b17/errors.hpp"
#include "program/execution.hpp"

namespace b17::goals {

void Execution::statements(Terms terms) {
  for (const Term term : terms) {
    if (path_.state().reachable) statement(term);
  }
}

void Execution::statement(Term term) {
  switch (term.kind()) {
    case Kind::Let:
    case Kind::LetMut:
    case Kind::Set:
      binding(term, Mode::Runtime);
      break;
    case Kind::GhostLet:
    case Kind::GhostLetMut:
    case Kind::GhostSet:
      binding(term, Mode::Ghost);
      break;
    case Kind::Call:
      call(term, {});
      break;
    case Kind::LetCall:
    case Kind::LetMutCall:
      call(term[2], term[1].children());
      break;
    case Kind::SetIdx:
      set_index(term);
      break;
    case Kind::Push:
      push(term);
      break;
    case Kind::IfStmt:
      if_statement(term);
      break;
    case Kind::Block:
      statements(term.operands());
      break;
    case Kind::While:
      loop(term);
      break;
    case Kind::MatchStmt:
      match_statement(term);
      break;
    case Kind::Return:
      return_statement(term);
      break;
    case Kind::Panic:
      path_.state().reachable = false;
      break;
    case Kind::Print:
      path_.evaluate(term[1], Mode::Runtime);
      break;
    case Kind::Assert:
      prove_clause({.family = Family::Assert, .node = term}, term[1], Mode::Ghost);
      break;
    case Kind::ForallStmt:
      forall_statement(term);
      break;
    case Kind::Obtain:
      obtain(term);
      break;
    default:
      throw Fault("no goals are known for " + node_id(term));
  }
}

void Execution::binding(Term term, Mode mode) {
  const std::uint32_t first_goal = path_.goal_count();
  const Term source = term.back();
  const Formula value =
      source.kind() == Kind::Replace ? replace(source) : path_.evaluate(source, mode);
  path_.assign(module_.variable(term[1]), value, term, first_goal);
}

void Execution::if_statement(Term term) {
  const Formula test = path_.evaluate(term[1], code_);
  Path::State start = path_.state();
  std::vector<Path::Branch> branches;
  for (const auto& [condition, body] : {std::pair(test, term[2]), std::pair(!test, term[3])}) {
    path_.state() = start;
    path_.assume(condition, Fact::Source::Condition, term[1]);
    statement(body);
    branches.push_back({condition, path_.state()});
  }
  path_.merge(std::move(start), std::move(branches), term);
}

void Execution::match_statement(Term term) {
  const std::uint32_t first_goal = path_.goal_count();
  const Formula subject = path_.evaluate(term[1], code_);
  const std::uint32_t subject_defined = path_.basis_since(first_goal);
  Path::State start = path_.state();
  std::vector<Path::Branch> branches;
  for (const Term arm : term.children(2)) {
    path_.state() = start;
    const Formula condition = translator_.match(arm[1], subject, path_.scope());
    path_.assume(condition, Fact::Source::Condition, arm[1]);
    for (const Term name : arm[1].operands()) {
      const Variable& variable = module_.variable(name);
      path_.assume(theory_.typing(variable.type, path_.scope().values[variable.slot]),
                   Fact::Source::Typing, name, subject_defined);
    }
    statement(arm[2]);
    branches.push_back({condition, path_.state()});
  }
  path_.merge(std::move(start), std::move(branches), term);
}

void Execution::return_statement(Term term) {
  const std::uint32_t first_goal = path_.goal_count();
  path_.scope().mode = Mode::Runtime;
  const Formulas returned = translator_.values(term.operands(), path_.scope());
  for (std::size_t i = 0; i < returned.size(); ++i) {
    const Variable& result = *item_.results[i];
    // A variable has its type's facts already, and under its own constant so do its invariants.
    if (term[i + 1].kind() == Kind::Variable) {
      path_.scope().values[result.slot] = returned[i];
    } else {
      path_.assign(result, returned[i], term, first_goal);
    }
  }
  leave(term);
}

void Execution::obtain(Term term) {
  const std::uint32_t first_goal = path_.goal_count();
  Formula claim;
  {
    const Formulas binders = translator_.bind(term[1], path_.scope());
    const Scope::Within inside(path_.scope(), binders);
    claim = exists(binders, path_.evaluate(term[2], Mode::Ghost));
  }
  path_.prove({.family = Family::Assert,
               .node = term,
               .text = fmt::format("(exists {} {})", print(term[1]), print(term[2]))},
              claim);

  for (const Term witness : term[1].children()) path_.forget(module_.variable(witness[0]), term);
  const Formula witnessed = path_.evaluate(term[2], Mode::Assumed);
  path_.assume(witnessed, Fact::Source::Witness, term, path_.basis_since(first_goal));
}

}  // namespace b17::goals
