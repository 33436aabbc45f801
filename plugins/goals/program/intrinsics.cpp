// The calls that are built in. Each but `reveal` takes the loan of a vector first.
#include "b17/errors.hpp"
#include "program/execution.hpp"
#include "program/goal_text.hpp"

namespace b17::goals {
namespace {

const ir::Expr& lent_place(const ir::Call& call) {
  return call.arguments.front().as(ir::Op::Lend)->operands.front();
}

GoalSite bounds_at(const ir::Stmt& statement) {
  return {.family = Family::Bounds, .node = statement.origin, .runtime = !statement.ghost};
}

}  // namespace

void Execution::execute_intrinsic(const ir::Stmt& statement, const ir::Call& call) {
  switch (call.callee.intrinsic) {
    using enum ir::Intrinsic;
    case Pop:
      return pop(statement, call);
    case Swap:
      return swap_elements(statement, call);
    case Reserve: {
      const std::uint32_t first_goal = path_.goal_count();
      read_place(lent_place(call));
      const ir::Expr& count = call.arguments.back();
      checks_.require(bounds_at(statement),
                      {{is_not_negative({written(count), path_.evaluate(count)})}}, path_.scope());
      return charge(statement, first_goal);
    }
    case Reveal:
      return path_.assume(translator_.revealed(*call.callee.instance.item),
                          Fact::Source::Definition, statement.origin);
    case None:
      break;
  }
  throw Fault("nothing is built in at " + node_id(statement.origin));
}

void Execution::pop(const ir::Stmt& statement, const ir::Call& call) {
  const Term node = statement.origin;
  const std::uint32_t first_goal = path_.goal_count();
  const Place place = read_place(lent_place(call));
  const Formula length = theory_.length(place.value);
  const build::Node text =
      build::binary(Kind::Greater, build::length(written(lent_place(call))), build::integer(0));
  checks_.require(bounds_at(statement), {{{text, 0 < length}}}, path_.scope());
  charge(statement, first_goal);

  path_.recall(theory_.prefix_step(place.value, length), node);
  write_place(place, theory_.sequences(place.value.sort()).take(place.value, length - 1), node,
              first_goal);
  if (place.steps.empty()) {
    const Formula left = theory_.length(path_.scope().values[place.root->slot]);
    path_.assume(equal(left, length - 1), Fact::Source::Definition, node,
                 path_.basis_since(first_goal));
  }
  for (const Variable* result : call.results) {
    path_.assign(*result, theory_.element(place.value, length - 1), node, first_goal);
  }
}

void Execution::swap_elements(const ir::Stmt& statement, const ir::Call& call) {
  const Term node = statement.origin;
  const std::uint32_t first_goal = path_.goal_count();
  const Place place = read_place(lent_place(call));
  const Formula before = place.value;
  const Quantity length{build::length(written(lent_place(call))), theory_.length(before)};
  const auto index = [&](const ir::Expr& argument) {
    const Formula position = path_.evaluate(argument);
    checks_.require(bounds_at(statement), is_index({written(argument), position}, length),
                    path_.scope());
    return position;
  };
  const Formula i = index(call.arguments[1]);
  const Formula j = index(call.arguments[2]);
  charge(statement, first_goal);

  const Symbol update = theory_.sequences(before.sort()).update;
  const Formula after =
      update(update(before, i, theory_.element(before, j)), j, theory_.element(before, i));
  write_place(place, after, node, first_goal);
  if (place.steps.empty()) state_length(*place.root, length.value, node);
  // The axioms imply it, but only after comparing two towers of array writes.
  if (theory_.has_counts(before.sort())) {
    path_.assume(equal(theory_.counts(after), theory_.counts(before)), Fact::Source::Definition,
                 node, path_.basis_since(first_goal));
  }
}

}  // namespace b17::goals
