// What the elements of a comprehension cost together. It has no place for an invariant, but a sum
// lies between its length times its least term, and its length times its greatest.
#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "b17/support/overloaded.hpp"
#include "program/execution.hpp"

namespace b17::goals {

using ir::Charge;

namespace {

// A variable that has a value before the comprehension, or a field of one.
bool is_outside(const ir::Expr& place, const Scope& scope) {
  if (const ir::Operation* part = place.as(ir::Op::Project)) {
    return is_outside(part->operands.front(), scope);
  }
  const auto* read = place.as<ir::Read>();
  const Formula value = read != nullptr ? scope.values[read->variable->slot] : Formula();
  return value.exists() && value.is_ground();
}

// For each charge that may go by the size of some `s[index]`, that `s`.
void collect_rows(const ir::Charges& charges, const Variable& index, const Scope& scope,
                  std::vector<const ir::Expr*>& sequences) {
  const ir::Expr* found = nullptr;
  const auto look_in = [&](const ir::Expr& expr) {
    ir::walk(expr, [&](const ir::Expr& part) {
      const ir::Operation* element = part.as(ir::Op::Element);
      if (element == nullptr || part.type.is_scalar()) return;
      const auto* position = element->operands.back().as<ir::Read>();
      if (position == nullptr || position->variable != &index) return;
      if (is_outside(element->operands.front(), scope)) found = &element->operands.front();
    });
  };
  const auto inside = [&](const ir::Charges& part) { collect_rows(part, index, scope, sequences); };
  const Overloaded look{
      [&](const Charge::Amount& amount) { look_in(amount.steps); },
      [&](const Charge::WrittenBound& call) { std::ranges::for_each(call.arguments, look_in); },
      [&](const Charge::InferredBound& call) { std::ranges::for_each(call.arguments, look_in); },
      [&](const Charge::Branches& choice) {
        inside(choice.then.empty() ? choice.otherwise : choice.then);
      },
      [](const auto& /*other*/) {},
  };
  for (const Charge& charge : charges) {
    std::visit(look, charge.form);
    if (found != nullptr) sequences.push_back(std::exchange(found, nullptr));
  }
}

// The comprehension that binds this index.
const ir::Expr* comprehension_over(const Variable& index, const ir::Function& function) {
  const ir::Expr* found = nullptr;
  const auto look_in = [&](const ir::Expr& expr) {
    ir::walk(expr, [&](const ir::Expr& part) {
      const auto* build = part.as<ir::BuildSequence>();
      if (build != nullptr && build->index == &index) found = &part;
    });
  };
  std::function<void(const ir::Block&)> look_through = [&](const ir::Block& block) {
    for (const ir::Stmt& each : block.statements) ir::for_each_part(each, look_in, look_through);
  };
  if (function.definition) look_in(*function.definition);
  if (function.body) look_through(*function.body);
  return found;
}

}  // namespace

// Nothing says which element it is, so it may be any that an argument needs.
Execution::Element Execution::some_element(const Elements& all) {
  const auto& [node, each, first, end, first_goal] = all;
  Path::State start = path_.state();
  const Formula so_far = std::exchange(steps(), theory_.number(0));
  const Formula index = theory_.constant(smt::kInt, std::string(each.index->name));
  path_.scope().values[each.index->slot] = index;
  const Formula is_one = first <= index && index < end;
  std::vector<Path::Branch> branches{charged_if(is_one, each.element, node, first_goal),
                                     {!is_one, start}};
  const Formula taken =
      std::exchange(branches.front().end.scope.values[function_.steps->slot], so_far);
  path_.merge(std::move(start), std::move(branches), node);
  path_.assume(implies(first < end, is_one), Fact::Source::Witness, node);
  return {index, taken};
}

// The sizes of a sequence's elements add up exactly, so only the rest of each element's steps is
// taken at its greatest. That is true whichever sequences are chosen. Each has the element for an
// index at that index less `offset`.
Formula Execution::within_sizes(const Elements& all, const std::vector<const ir::Expr*>& sequences,
                                Formula offset, Formula added) {
  if (sequences.empty()) return theory_.truth(true);
  auto [index, rest] = some_element(all);
  const Formula from = all.first - offset;
  const Formula to = all.end - offset;
  Formula sizes = theory_.number(0);
  Formula is_in_range = up_to(from, to);
  for (const ir::Expr* written : sequences) {
    const Formula sequence = path_.evaluate(*written, Mode::Assumed);
    const auto size_up_to = [&](Formula count) {
      return theory_.sizes().of(theory_.sequences(sequence.sort()).take(sequence, count));
    };
    rest = rest - theory_.sizes().of(theory_.element(sequence, index - offset));
    sizes = sizes + size_up_to(to) - size_up_to(from);
    is_in_range = is_in_range && to <= theory_.length(sequence);
  }
  return implies(is_in_range, added <= sizes + theory_.product(all.end - all.first, rest));
}

void Execution::add(Term node, const Charge::Each& each, std::uint32_t first_goal) {
  const Formula first = path_.evaluate(each.first, Mode::Assumed);
  const Formula end = path_.evaluate(each.end, Mode::Assumed);
  const Elements all{node, each, first, end, first_goal};
  const Formula before = steps();
  const Formula after = path_.havoc(*function_.steps, node);
  const Formula added = after - before;
  const auto state = [&](Formula fact) { path_.assume(fact, Fact::Source::Definition, node); };

  Formula most = some_element(all).steps;
  Formula least;
  if (const auto range = path_.offsets().between_numbers(most)) {
    least = theory_.number(range->first);
    most = theory_.number(range->second);
  } else {
    least = some_element(all).steps;
    std::vector<const ir::Expr*> read;
    collect_rows(each.element, *each.index, path_.scope(), read);
    state(within_sizes(all, read, theory_.number(0), added));
    // What is cloned ends up in the vector that is built.
    const ir::Expr* built = comprehension_over(*each.index, function_);
    if (built != nullptr && !built->type.element().is_scalar()) {
      state(within_sizes(all, {built}, first, added));
    }
  }
  state(implies(end <= first, equal(added, 0)));
  state(implies(first <= end, theory_.product(end - first, least) <= added &&
                                  added <= theory_.product(end - first, most)));
}

}  // namespace b17::goals
