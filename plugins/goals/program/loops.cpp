// Loops: the invariants on entry, then one arbitrary pass, then the ways out.
#include <fmt/format.h>

#include <cstdint>
#include <utility>

#include "b17/errors.hpp"
#include "program/execution.hpp"

namespace b17::goals {

void Execution::execute(const ir::Stmt& statement, const ir::Loop& loop) {
  Pass pass{&statement, &loop};
  // An invariant rests on its goal on entry, and on its goals after a pass.
  for (const ir::Expr& invariant : loop.invariants) {
    const std::uint32_t on_entry = prove_clause(
        {.family = Family::InvEntry, .node = invariant.origin}, invariant, Mode::Checked);
    pass.bases.push_back(path_.basis_since(on_entry));
  }
  path_.evaluate(loop.condition);

  for (const Variable* variable : loop.writes) {
    path_.havoc(*variable, statement.origin);
    if (path_.explains()) path_.state().forgotten.push_back({statement.origin, variable});
  }
  for (std::size_t i = 0; i < pass.bases.size(); ++i) {
    path_.assume(path_.evaluate(loop.invariants[i]), Fact::Source::Invariant,
                 loop.invariants[i].origin, pass.bases[i]);
  }
  const Formula condition = path_.evaluate(loop.condition);
  Path::State head = path_.state();

  path_.assume(condition, Fact::Source::Condition, loop.condition.origin);
  pass.measure = path_.evaluate(loop.measure);
  path_.prove({.family = Family::Term,
               .node = loop.measure.origin,
               .text = fmt::format("(<= 0 {})", print(loop.measure.origin)),
               .runtime = !statement.ghost},
              0 <= pass.measure);
  passes_.push_back(std::move(pass));
  execute(loop.body);
  if (path_.state().reachable) end_pass();

  Pass finished = std::move(passes_.back());
  passes_.pop_back();
  leave_loop(std::move(head), condition, std::move(finished));
}

void Execution::execute(const ir::Stmt& statement, const ir::Break& /*exit*/) {
  if (passes_.empty() || !passes_.back().loop->has_break) {
    throw Fault("no loop expects the exit at " + node_id(statement.origin));
  }
  passes_.back().breaks.push_back(path_.state());
  path_.state().reachable = false;
}

void Execution::execute(const ir::Stmt& statement, const ir::Continue& /*next*/) {
  if (passes_.empty()) throw Fault("no loop is around " + node_id(statement.origin));
  end_pass();
}

void Execution::end_pass() {
  const Pass& pass = passes_.back();
  for (std::size_t i = 0; i < pass.bases.size(); ++i) {
    const ir::Expr& invariant = pass.loop->invariants[i];
    const std::uint32_t kept = prove_clause({.family = Family::InvKeep, .node = invariant.origin},
                                            invariant, Mode::Assumed);
    path_.basis(pass.bases[i]).goals.push_back(kept);
  }
  const ir::Expr& measure = pass.loop->measure;
  const Formula falls = path_.evaluate(measure, Mode::Assumed) < pass.measure;
  path_.prove({.family = Family::Term,
               .node = measure.origin,
               .clause = pass.statement->origin,
               .text = fmt::format("(decreases {})", print(measure.origin)),
               .runtime = !pass.statement->ghost},
              falls);
  path_.state().reachable = false;
}

// The condition is false only on the way out at the head. With breaks, a new constant says which
// way was taken, and the ways are merged as the branches of an `if` are.
void Execution::leave_loop(Path::State head, Formula condition, Pass pass) {
  path_.state() = head;
  path_.assume(!condition, Fact::Source::Condition, pass.loop->condition.origin);
  if (pass.breaks.empty()) return;

  const Formula way = theory_.constant(smt::kInt, "exit");
  std::vector<Path::Branch> ways{{equal(way, 0), path_.state()}};
  for (Path::State& state : pass.breaks) {
    ways.push_back({equal(way, static_cast<std::int64_t>(ways.size())), std::move(state)});
  }
  const auto count = static_cast<std::int64_t>(ways.size());
  path_.merge(std::move(head), std::move(ways), pass.statement->origin);
  path_.assume(below(way, way.number(count)), Fact::Source::Condition, pass.statement->origin);
}

}  // namespace b17::goals
