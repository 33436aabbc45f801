// What a call is charged, and what is known after it.
#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "b17/kit/loop_view.hpp"
#include "b17/views.hpp"
#include "cost/surveyor.hpp"

namespace b17::agent::cost {
namespace {

constexpr std::size_t kMostInferredCallees = 200;

}  // namespace

Amount Surveyor::inferred_bound(const Item& callee) {
  if (const auto known = inferred_.find(&callee); known != inferred_.end()) return known->second;
  if (inferred_.size() == kMostInferredCallees) return std::nullopt;
  inferred_[&callee] = std::nullopt;
  const Hindsight none;
  Sketch inside = Surveyor(module_, callee, choices_, none, inferred_).survey();
  if (inside.bound) return inferred_[&callee] = std::move(inside.bound);
  inferred_.erase(&callee);
  if (sketch_.obstacle.empty()) {
    sketch_.obstacle = fmt::format("in `{}`, {}", callee.written_name, inside.obstacle);
    sketch_.unbounded_callee = inside.unbounded_callee;
  }
  return std::nullopt;
}

// An amortised bound draws on a potential of what is lent. A loop holds that potential in reserve,
// and pays only the rest.
Polynomial Surveyor::without_potentials(Polynomial bound, const Instance& instance) {
  for (const Node& atom : bound.atoms()) {
    Node before = atom;
    for (std::size_t at = 0; at < instance.arguments.size(); ++at) {
      before = substituted(before, instance.arguments[at], instance.on_entry[at]);
    }
    const Polynomial rate = bound.split(before).first;
    const bool is_drawn_on =
        before != atom && rate.number() > Integer(0) && bound.split(atom).first == rate * -1;
    if (!is_drawn_on) continue;
    const Polynomial potential = Polynomial::atom(atom);
    if (const std::size_t home = home_of({atom}); home < passes_.size()) {
      const Term holder = passes_[home].loop;
      add_reserve({potential, potential, rate, holder, holder, passes_.back().loop}, true);
      bound = bound - rate * (Polynomial::atom(before) - potential);
    }
  }
  return bound;
}

Amount Surveyor::bound_of_call(Term term, const Instance& instance) {
  const Item& callee = *module_.meaning(term).item;
  if (&callee == &item_ && passes_.size() == 1) {
    state_.base.reset();
    return Polynomial();
  }
  if (std::ranges::count(item_.group, &callee) > 0) {
    note_obstacle(term,
                  &callee == &item_ ? "it calls itself in a loop" : "it is in a mutual recursion");
    return std::nullopt;
  }
  if (callee.cost) {
    const Polynomial bound =
        polynomial_of(module_, instantiated(module_, callee, callee.cost, instance));
    return most(without_potentials(bound, instance), term);
  }
  if (!callee.is_one_piece || callee.recursive || !invariants::loops_of(callee).empty()) {
    if (sketch_.obstacle.empty()) sketch_.unbounded_callee = &callee;
    note_obstacle(term, fmt::format("it calls `{}`, which has no `cost`", callee.written_name));
    return std::nullopt;
  }
  const auto argument = [&](const Node& each) -> Node {
    const Node& name = each.kind() == Kind::Old ? operand(each) : each;
    if (name.kind() != Kind::Variable) return {};
    const auto found = std::ranges::find(callee.parameters, name.spelling(), &Variable::name);
    return found == callee.parameters.end() ? Node() : instance.on_entry[(*found)->slot];
  };
  const Amount bound = inferred_bound(callee);
  return bound ? most(polynomial_of(module_, rewritten(bound->term(), argument)), term) : bound;
}

Node Surveyor::call(Term term) {
  const Item& callee = *module_.meaning(term).item;
  const Terms given = view::Call(term).arguments;
  Instance instance;
  for (const Term argument : given) instance.arguments.push_back(expression(argument));
  instance.on_entry = instance.arguments;
  for (std::size_t at = 0; at < given.size(); ++at) {
    if (given[at].kind() != Kind::Lend) continue;
    instance.on_entry[at] = fresh(given[at][1]);
    state_.values.bind(instance.on_entry[at], instance.arguments[at]);
    write(given[at], {});
  }
  for (const Variable* result : callee.results)
    instance.results.push_back(fresh(
        callee.results.size() == 1 && term.kind() == Kind::Apply ? term : result->declaration));
  for (const auto* clauses : {&callee.postconditions, &callee.promises}) {
    for (const Term clause : *clauses)
      state_.values.assume(instantiated(module_, callee, clause, instance));
  }

  charge(Polynomial(1) + bound_of_call(term, instance));
  if (callee.is_pure) {
    build::Nodes parts{ghost_copy(module_, term[0])};
    std::ranges::copy(instance.arguments, std::back_inserter(parts));
    return Node::list(Kind::Apply, std::move(parts), term);
  }
  if (instance.results.size() == 1) return instance.results.front();
  return build::form(Kind::Tuple, instance.results);
}

}  // namespace b17::agent::cost
