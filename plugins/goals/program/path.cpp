#include "program/path.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "b17/kit/spelling.hpp"

namespace b17::goals {

Path::Path(Translator& translator, const ir::Function& function, bool explain)
    : translator_(translator),
      set_(translator.theory().set()),
      function_(function),
      explain_(explain),
      state_{Scope(function_)} {}

std::string Path::show(const build::Node& text) const {
  return b17::show(text, function_.instance.item->declaration.tree().spelling());
}

Formula Path::evaluate(const ir::Expr& expr, Mode mode) {
  scope().mode = mode;
  return translator_.value(expr, scope());
}

Formulas Path::evaluate(const ir::Exprs& exprs, Mode mode) {
  scope().mode = mode;
  return translator_.values(exprs, scope());
}

void Path::assume(Formula fact, Fact::Source source, Term node, std::uint32_t basis) {
  if (fact.op() == smt::Op::True) return;
  set_.facts.push_back({translator_.triggers().assumed(fact), state_.facts, source, basis, node});
  state_.facts = static_cast<FactId>(set_.facts.size() - 1);
}

void Path::recall(Formula fact, Term node) {
  if (const auto earlier = recalled_.find(fact); earlier != recalled_.end()) {
    FactId id = state_.facts;
    while (id > earlier->second) id = set_.facts[smt::index(id)].previous;
    if (id == earlier->second && !counting_.contains(id)) return;
  }
  assume(fact, Fact::Source::Definition, node);
  recalled_[fact] = state_.facts;
}

std::uint32_t Path::prove(GoalSite site, Formula claim, Splitter splitter) {
  if (is_silent()) {
    if (scope().level == 0) assume(claim, Fact::Source::Callee, site.node);
    return goal_count();
  }
  site.item = function_.instance.item;
  site.id = node_id(site.node);
  if (site.clause) site.id += ' ' + node_id(site.clause);
  const std::uint32_t repeat = ++repeats_[std::string(family_name(site.family)) + site.id];
  if (repeat > 1) site.id += fmt::format(" #{}", repeat);

  const std::uint32_t goal = goal_count();
  const Term node = site.node;
  const bool is_definedness = is_one_of(site.family, Family::Bounds, Family::Div, Family::Field);
  set_.goals.push_back({.site = std::move(site),
                        .claim = translator_.triggers().claimed(claim),
                        .facts = state_.facts,
                        .forgotten = state_.forgotten});
  if (explain_ && splitter) splitters_.emplace_back(goal, std::move(splitter));
  // That an index is in range for all values of a binder is seldom needed again, and it fires on
  // every element that is read. The plain encoding keeps it.
  const bool is_noise = theory().encoding().laws && is_definedness && scope().level > 0;
  if (!is_noise) assume(claim, Fact::Source::EarlierGoal, node, basis_since(goal));
  return goal;
}

std::uint32_t Path::add_basis(Basis basis) {
  set_.bases.push_back(std::move(basis));
  return static_cast<std::uint32_t>(set_.bases.size() - 1);
}

std::uint32_t Path::basis_since(std::uint32_t first, const Item* item) {
  if (first == goal_count() && item == nullptr) return 0;
  Basis basis{.item = item};
  for (std::uint32_t goal = first; goal < goal_count(); ++goal) basis.goals.push_back(goal);
  return add_basis(std::move(basis));
}

std::uint32_t Path::with_ghost_types(std::uint32_t basis, bool is_ghost) {
  if (!is_ghost || !theory().encoding().is_b17_2) return basis;
  if (basis == 0 && ghost_types_ == 0) ghost_types_ = add_basis({});
  return *on_ghost_types_.insert(basis == 0 ? ghost_types_ : basis).first;
}

void Path::complete_bases() {
  for (std::uint32_t goal = 0; goal < goal_count(); ++goal) {
    const GoalSite& site = set_.goals[goal].site;
    // The PRE goal of a lemma's call has a clause, and makes no value.
    if (site.runtime || site.clause || !is_one_of(site.family, Family::Overflow, Family::Pre))
      continue;
    for (const std::uint32_t index : on_ghost_types_) basis(index).goals.push_back(goal);
  }
}

Formula Path::fresh(const Variable& variable) {
  const Formula constant =
      theory().constant(theory().sort(variable.type), std::string(variable.name));
  if (&variable == function_.steps) translator_.definitions().counts.push_back(constant);
  return scope().values[variable.slot] = constant;
}

Formula Path::havoc(const Variable& variable, Term node, std::uint32_t basis) {
  const Formula constant = fresh(variable);
  assume(theory().typing(variable.type, constant), Fact::Source::Typing, node,
         with_ghost_types(basis, variable.ghost && variable.role != Variable::Role::Parameter));
  return constant;
}

Formula Path::define(const Variable& variable, Formula value, Term node) {
  const Formula constant = fresh(variable);
  assume(equal(constant, value), Fact::Source::Definition, node);
  translator_.definitions().constants.emplace(constant, value);
  offsets_.define(constant, value);
  return constant;
}

void Path::define_within(const Variable& variable, Formula base, const Integer& least,
                         const Integer& most, Term node) {
  const Formula constant = fresh(variable);
  const Formulas ends{base + base.number(least), base + base.number(most)};
  assume(ends.front() <= constant && constant <= ends.back(), Fact::Source::Definition, node);
  offsets_.merge(constant, ends);
}

void Path::assign(const Variable& variable, Formula value, Term node, std::uint32_t first_goal) {
  const Formula constant = define(variable, value, node);
  assume(theory().typing(variable.type, constant), Fact::Source::Typing, node,
         with_ghost_types(basis_since(first_goal), variable.ghost));
}

void Path::merge(State start, std::vector<Branch> branches, Term node) {
  const bool some_left =
      std::erase_if(branches, [](const Branch& branch) { return !branch.end.reachable; }) > 0;
  if (branches.size() == 1) {
    state_ = std::move(branches.front().end);
    return;
  }
  state_ = std::move(start);
  state_.reachable = !branches.empty();
  if (branches.empty()) return;

  const FactId fork = state_.facts;
  const auto forgotten_before = static_cast<std::ptrdiff_t>(state_.forgotten.size());
  Formulas conditions;
  for (const Branch& branch : branches) {
    conditions.push_back(branch.condition);
    assume_under(branch.condition, fork, branch.end.facts);
    state_.forgotten.insert(state_.forgotten.end(), branch.end.forgotten.begin() + forgotten_before,
                            branch.end.forgotten.end());
  }
  if (some_left) assume(theory().any_of(conditions), Fact::Source::Condition, node);
  merge_values(branches, node);
}

// A new constant says which way was taken, and the ways are merged as the branches of an `if` are.
void Path::merge_any(State start, std::vector<State> ends, Term node, std::uint32_t basis) {
  const Formula way = theory().constant(smt::kInt, "exit");
  std::vector<Branch> ways;
  ways.reserve(ends.size());
  for (State& end : ends) ways.push_back({equal(way, std::ssize(ways)), std::move(end)});
  const Formula is_one = below(way, way.number(std::ssize(ways)));
  merge(std::move(start), std::move(ways), node);
  assume(is_one, Fact::Source::Condition, node, basis);
}

// Restates the facts of a branch, each under the branch's condition.
void Path::assume_under(Formula condition, FactId since, FactId last) {
  std::vector<FactId> ids;
  for (FactId id = last; id != since; id = set_.facts[smt::index(id)].previous) ids.push_back(id);
  for (const FactId id : std::views::reverse(ids)) {
    const Fact fact = set_.facts[smt::index(id)];
    const Formula formula = condition.with(fact.formula);
    if (formula.is(condition)) continue;
    const std::size_t restated = set_.facts.size();
    assume(implies(condition, formula), fact.source, fact.node, fact.basis);
    if (counting_.contains(id)) mark_as_counting(restated);
  }
}

void Path::merge_values(const std::vector<Branch>& branches, Term node) {
  for (const Variable* variable : function_.variables) {
    if (!variable->is_mutable || !scope().values[variable->slot].exists()) continue;
    Formulas values;
    values.reserve(branches.size());
    for (const Branch& branch : branches) values.push_back(branch.end.scope.values[variable->slot]);
    Formula merged = values.back();
    if (std::ranges::all_of(values, [&](Formula value) { return value.is(merged); })) {
      scope().values[variable->slot] = merged;
      continue;
    }
    for (std::size_t i = branches.size() - 1; i-- > 0;)
      merged = ite(branches[i].condition, values[i], merged);
    const Formula constant = fresh(*variable);
    assume(equal(constant, merged), Fact::Source::Definition, node);
    const Formula bounds = offsets_.merge(constant, values);
    if (bounds.exists()) {
      assume(bounds, Fact::Source::Definition, node);
    } else if (theory().encoding().laws && constant.sort() == smt::kInt && values.size() == 2) {
      assume(lies_between(constant, values.front(), values.back()), Fact::Source::Definition, node);
    }
  }
}

// Said of what the two values were computed from, this needs no condition, so a solver can bound a
// run of conditional sums without trying each way through it.
Formula Path::lies_between(Formula merged, Formula one, Formula other) const {
  const auto& definitions = translator_.definitions().constants;
  const bool one_is_newer = smt::index(smt::Expr(one)) > smt::index(smt::Expr(other));
  Formula& newer = one_is_newer ? one : other;
  if (const auto defined = definitions.find(newer); defined != definitions.end()) {
    newer = defined->second;
  }
  return implies(one <= other, one <= merged && merged <= other) &&
         implies(other <= one, other <= merged && merged <= one);
}

void Path::split_goals() {
  for (const auto& [goal, splitter] : splitters_) set_.goals[goal].parts = splitter();
}

}  // namespace b17::goals
