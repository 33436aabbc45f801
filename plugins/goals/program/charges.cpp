// The count of steps, and the goals that bound it. Lowering has said what each piece of code costs.
//
// The count is a definition, so most facts about it rest on nothing. That it bounds a real run
// rests on every goal of the def and of its callees, which is how a verifier must read a COST goal.
#include <fmt/core.h>

#include <cstddef>
#include <utility>
#include <variant>

#include "b17/errors.hpp"
#include "program/execution.hpp"
#include "program/goal_text.hpp"
#include "program/patterns.hpp"

namespace b17::goals {

using ir::Charge;

namespace {

bool reads_a_result(const ir::Expr& bound) {
  bool found = false;
  ir::walk(bound, [&](const ir::Expr& part) {
    const auto* read = part.as<ir::Read>();
    found = found || (read != nullptr && read->variable->role == Variable::Role::Result);
  });
  return found;
}

}  // namespace

Formula& Execution::steps() { return path_.scope().values[function_.steps->slot]; }

void Execution::charge(const ir::Stmt& statement, std::uint32_t first_goal) {
  uncharged_ = nullptr;
  charge(statement.charges, statement.origin, first_goal);
}

void Execution::charge(const ir::Charges& charges, Term node, std::uint32_t first_goal) {
  if (charges.empty()) return;
  const std::size_t first_fact = theory_.set().facts.size();
  add(charges, first_goal);
  path_.mark_as_counting(first_fact);
  if (!steps().operands().empty()) path_.define(*function_.steps, steps(), node);
}

void Execution::add(const ir::Charges& charges, std::uint32_t first_goal) {
  for (const Charge& each : charges) {
    std::visit([&](const auto& form) { this->add(each.origin, form, first_goal); }, each.form);
  }
}

void Execution::add(Term /*node*/, const Charge::Amount& amount, std::uint32_t /*first_goal*/) {
  const Formula more = path_.evaluate(amount.steps, Mode::Assumed);
  steps() = steps() + more;
}

// For a fact that holds if a call was in order, and its callee is wholly proved.
std::uint32_t Execution::basis_of_call(const ir::Callee& callee, std::uint32_t first_goal) {
  const std::uint32_t basis = path_.basis_since(first_goal, callee.instance.item);
  path_.basis(basis).must_return = true;
  return basis;
}

void Execution::add(Term node, const Charge::WrittenBound& call, std::uint32_t first_goal) {
  const ir::Function& callee = translator_.functions().of(call.callee);
  const Formulas arguments = path_.evaluate(call.arguments, Mode::Assumed);
  Scope contract(callee, arguments, path_.scope());
  Formulas results;
  // Those of a callee that may panic have no values yet, and its bound doesn't read them.
  for (const Variable* result : call.results) results.push_back(path_.scope().values[result->slot]);
  if (results.empty() && reads_a_result(callee.cost.value())) {
    results = Translator::results_in(callee, translator_.application(callee, arguments));
  }
  for (std::size_t i = 0; i < results.size(); ++i) {
    contract.values[callee.results[i]->slot] = results[i];
  }
  const Formula bound = translator_.value(callee.cost.value(), contract);
  // The callee's own count is within it, and is not negative.
  path_.assume(steps() <= steps() + bound, Fact::Source::Callee, node,
               path_.with_ghost_types(basis_of_call(call.callee, first_goal)));
  steps() = steps() + bound;
}

void Execution::add(Term node, const Charge::InferredBound& call, std::uint32_t first_goal) {
  if (call.range) {
    path_.define_within(*function_.steps, steps(), call.range->first, call.range->second, node);
    return;
  }
  const Formulas arguments = path_.evaluate(call.arguments, Mode::Assumed);
  std::vector<Fact>& facts = theory_.set().facts;
  const std::size_t first_fact = facts.size();
  Execution inside(translator_, translator_.functions().counted(call.callee), path_.state().facts);
  const Formula after = inside.follow(arguments, steps(), node);
  path_.state().facts = inside.path_.state().facts;
  path_.assume(equal(path_.havoc(*function_.steps, node), after), Fact::Source::Callee, node);

  const std::uint32_t basis = basis_of_call(call.callee, first_goal);
  for (std::size_t fact = first_fact; fact < facts.size(); ++fact) facts[fact].basis = basis;
}

// Its results are not linked to those of the real call, so a caller learns only what it may cost.
Formula Execution::follow(const Formulas& arguments, Formula steps_so_far, Term call) {
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    path_.scope().values[function_.parameters[i]->slot] = arguments[i];
  }
  steps() = steps_so_far;
  if (!function_.body) {
    add(function_.definition_charges, path_.goal_count());
    return steps();
  }
  Path::State start = path_.state();
  execute(*function_.body);
  if (path_.state().reachable) check_cost(call);
  path_.merge_any(std::move(start), std::exchange(exits_, {}), call, 0);
  return steps();
}

void Execution::add(Term node, const Charge::Constant& constant, std::uint32_t first_goal) {
  Path::State before = path_.state();
  steps() = theory_.number(0);
  add(constant.work, first_goal);
  path_.prove(
      {.family = Family::Cost,
       .node = node,
       .text = fmt::format("computing {} takes at most {} steps", constant.item->written_name,
                           constant.limit.str()),
       .advice = "only a constant that is shown to be that cheap is free to read: compute it "
                 "in a `fn` with a `cost` clause, or tighten the bounds of what it applies"},
      steps() <= theory_.number(constant.limit));
  path_.state() = std::move(before);
}

// The goal is not assumed, or it would hide every later fault. The call is taken to be free
// instead, for as long as the goal stands, so that one missing bound is reported once.
void Execution::add(Term node, const Charge::Unbounded& call, std::uint32_t /*first_goal*/) {
  if (path_.is_silent()) throw Fault(node_id(node) + " has no bound, but its caller has one");
  Path::State before = path_.state();
  const std::uint32_t goal =
      path_.prove({.family = Family::Cost,
                   .node = node,
                   .text = fmt::format("{} has a bound on its steps", call.callee->written_name),
                   .advice = call.advice},
                  theory_.truth(false));
  path_.state() = std::move(before);
  const Formula so_far = steps();
  path_.assume(equal(path_.havoc(*function_.steps, node), so_far), Fact::Source::Callee, node,
               path_.basis_since(goal));
}

Path::Branch Execution::charged_if(Formula condition, const ir::Charges& charges, Term node,
                                   std::uint32_t first_goal) {
  path_.assume(condition, Fact::Source::Condition, node);
  add(charges, first_goal);
  return {condition, path_.state()};
}

void Execution::add(Term node, const Charge::Branches& choice, std::uint32_t first_goal) {
  const Formula test = path_.evaluate(choice.condition, Mode::Assumed);
  Path::State start = path_.state();
  std::vector<Path::Branch> branches{charged_if(test, choice.then, node, first_goal)};
  path_.state() = start;
  branches.push_back(charged_if(!test, choice.otherwise, node, first_goal));
  path_.merge(std::move(start), std::move(branches), node);
}

void Execution::add(Term node, const Charge::Arms& match, std::uint32_t first_goal) {
  Matcher matcher(path_.evaluate(match.subject, Mode::Assumed));
  Path::State start = path_.state();
  std::vector<Path::Branch> branches;
  for (const auto& [pattern, charges] : match.arms) {
    path_.state() = start;
    branches.push_back(charged_if(matcher.next(pattern, path_.scope()), charges, node, first_goal));
  }
  path_.merge(std::move(start), std::move(branches), node);
}

// Callers take it that no bound is negative. Where there is no exit to show that, this goal does,
// or a slip in an extern's bound would rule out some arguments unseen.
void Execution::check_assumed_cost() {
  const Term clause = function_.instance.item->cost;
  checks_.require({.family = Family::Cost, .node = clause.parent(), .clause = clause},
                  {{is_not_negative({build::copy(clause),
                                     path_.evaluate(function_.cost.value(), Mode::Assumed)})}},
                  path_.scope());
}

// At any exit. The path goes no further, or is put back by the caller.
void Execution::check_cost(Term exit) {
  if (path_.is_silent()) return exits_.push_back(path_.state());
  if (!function_.cost) return;
  const ir::Expr& bound = *function_.cost;
  const Formula limit = path_.evaluate(bound, Mode::Assumed);
  const Term clause = function_.instance.item->cost;
  const build::Node text =
      build::binary(Kind::LessEqual, build::form(Kind::Steps), build::copy(clause));
  path_.prove({.family = Family::Cost, .node = exit, .clause = clause, .text = path_.show(text)},
              steps() <= limit);
}

void Execution::check_cost_of_panic(Term call, const ir::Function& callee, Scope& contract) {
  if (!function_.cost && !path_.is_silent()) return;
  Path::State before = path_.state();
  if (const auto& when = callee.panic_condition) {
    path_.assume(translator_.value(*when, contract), Fact::Source::Condition, call);
  }
  check_cost(call);
  path_.state() = std::move(before);
}

}  // namespace b17::goals
