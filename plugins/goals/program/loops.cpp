// Loops: the invariants on entry, then one arbitrary pass, then the ways out.
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>

#include "b17/errors.hpp"
#include "program/execution.hpp"
#include "program/goal_text.hpp"
#include "program/measures.hpp"

namespace b17::goals {

void Execution::execute(const ir::Stmt& statement, const ir::Loop& loop) {
  const ChosenGuesses& chosen = translator_.functions().guesses();
  Pass pass{&statement, &loop, chosen.invariants_of(loop),
            chosen.measure_among(loop.guessed_measures)};
  pass.first_goal = path_.goal_count();
  offer_measures(loop.guessed_measures, theory_.set());
  const Formula written_end = loop.range ? enter_range(*loop.range, statement.origin) : Formula();
  charge(statement, pass.first_goal);
  Formulas& values = path_.scope().values;
  for (const auto& [first, variable] : loop.first_values)
    values[first->slot] = values[variable->slot];

  pass.bases = prove_invariants(pass, Family::InvEntry);
  path_.evaluate(loop.condition);
  forget_passes(pass);
  const std::uint32_t first_of_condition = path_.goal_count();
  const Formula condition = path_.evaluate(loop.condition);
  charge(loop.condition_charges, loop.condition.origin, first_of_condition);
  Path::State head = path_.state();

  path_.assume(condition, Fact::Source::Condition, loop.condition.origin);
  if (loop.range) begin_pass_over(*loop.range, written_end, statement.origin);
  if (loop.needs_measure) begin_descent(pass);
  passes_.push_back(std::move(pass));
  execute(loop.body);
  if (path_.state().reachable) end_pass();

  Pass finished = std::move(passes_.back());
  passes_.pop_back();
  leave_loop(std::move(head), condition, std::move(finished));
}

// An invariant rests on its goals on entry, whose bases this gives, and on its goal after a pass.
std::vector<std::uint32_t> Execution::prove_invariants(const Pass& pass, Family family) {
  const bool on_entry = family == Family::InvEntry;
  std::vector<std::uint32_t> bases;
  std::size_t proved = 0;
  const auto rest_on = [&](std::uint32_t goal) {
    if (on_entry) return bases.push_back(path_.basis_since(goal));
    path_.basis(pass.bases[proved++]).goals.push_back(goal);
  };
  for (const ir::Guess* guess : pass.guesses) {
    const Formula claim = path_.evaluate(guess->value, Mode::Assumed);
    rest_on(path_.prove({.family = family,
                         .node = guess->value.origin,
                         .text = guess->text,
                         .guess = guess->number},
                        claim));
  }
  for (const ir::Expr& invariant : pass.loop->invariants) {
    rest_on(prove_clause({.family = family, .node = invariant.origin}, invariant,
                         on_entry ? Mode::Checked : Mode::Assumed));
  }
  return bases;
}

// Goes to the start of an arbitrary pass, where only the invariants are known of what it writes.
void Execution::forget_passes(const Pass& pass) {
  const Term loop = pass.statement->origin;
  for (const Variable* variable : pass.loop->writes) {
    path_.havoc(*variable, loop);
    // The goals outlive the temporaries, which the author couldn't name anyway.
    const bool is_written = variable->slot < function_.instance.item->variables.size();
    if (path_.explains() && is_written) path_.state().forgotten.push_back({loop, variable});
  }
  if (pass.loop->range) forget_index(*pass.loop->range, loop);
  auto basis = pass.bases.begin();
  for (const ir::Guess* guess : pass.guesses) {
    path_.assume(path_.evaluate(guess->value, Mode::Assumed), Fact::Source::Invariant, loop,
                 *basis++);
  }
  for (const ir::Expr& invariant : pass.loop->invariants) {
    path_.assume(path_.evaluate(invariant), Fact::Source::Invariant, invariant.origin, *basis++);
  }
}

// A written integer has a goal of its own for not being negative. Any other measure has it as part
// of falling.
void Execution::begin_descent(Pass& pass) {
  if (pass.guessed_measure != nullptr) {
    pass.measure = path_.evaluate(pass.guessed_measure->value, Mode::Assumed);
    return;
  }
  const ir::Expr& measure = pass.loop->measure;
  pass.measure = path_.evaluate(measure);
  if (pass.measure.sort() != smt::kInt) return;
  const Conjunct bound = is_not_negative({written(measure), pass.measure});
  path_.prove({.family = Family::Term,
               .node = measure.origin,
               .text = path_.show(bound.text),
               .runtime = !pass.statement->ghost},
              bound.claim);
}

void Execution::end_descent(const Pass& pass) {
  const ir::Guess* guess = pass.guessed_measure;
  const ir::Expr& measure = guess != nullptr ? guess->value : pass.loop->measure;
  const Formula after = path_.evaluate(measure, Mode::Assumed);
  GoalSite site{.family = Family::Term,
                .node = measure.origin,
                .clause = pass.statement->origin,
                .runtime = !pass.statement->ghost};
  if (guess != nullptr) {
    site.text = "decreases " + guess->text;
    site.guess = guess->number;
  } else {
    site.text = path_.show(build::unary(Kind::Decreases, written(measure)));
  }
  const bool has_bound = guess == nullptr && after.sort() == smt::kInt;
  path_.prove(std::move(site), has_bound ? after < pass.measure : is_lower(after, pass.measure));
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
  if (pass.loop->range) advance_index(*pass.loop->range, pass.statement->origin);
  prove_invariants(pass, Family::InvKeep);
  if (pass.loop->needs_measure) end_descent(pass);
  path_.state().reachable = false;
}

// The condition is false only on the way out at the head.
void Execution::leave_loop(Path::State head, Formula condition, Pass pass) {
  // A run goes past a ghost loop whether or not it ends, so that it does rests on its goals.
  const bool is_skipped = pass.statement->ghost && function_.instance.item->kind == Kind::Spec;
  const std::uint32_t ends = is_skipped ? path_.basis_since(pass.first_goal) : 0;
  path_.state() = head;
  path_.assume(!condition, Fact::Source::Condition, pass.loop->condition.origin, ends);
  if (pass.loop->range) leave_range(*pass.loop->range, pass.statement->origin);
  // The frozen subsets take every loop to be able to end, and have goals for what follows.
  if (theory_.encoding().is_b17_2 && condition.op() == smt::Op::True && !is_skipped) {
    path_.state().reachable = false;
  }
  if (pass.breaks.empty()) return;

  pass.breaks.insert(pass.breaks.begin(), path_.state());
  path_.merge_any(std::move(head), std::move(pass.breaks), pass.statement->origin, ends);
}

}  // namespace b17::goals
