// Guesses about `steps`: that it never falls, and how far it gets in so many passes of a `for`.
#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <utility>
#include <variant>

#include "b17/views.hpp"
#include "counting/ways_out.hpp"
#include "footprint.hpp"
#include "functions.hpp"
#include "guesses/estimates.hpp"
#include "guesses/guessers.hpp"

namespace b17::lower {
namespace {

struct Manner {
  Side side = Side::Most;
  // Whether an inner range is taken to run forward. The guess is then simpler, but may be false.
  bool trusts_ranges = false;
  bool by_elements = false;  // as in Estimates
};

constexpr auto kManners = std::to_array<Manner>({{.trusts_ranges = true},
                                                 {},
                                                 {.trusts_ranges = true, .by_elements = true},
                                                 {.side = Side::Least}});

// The algebra of WaysOut, for one side of what code costs.
class StepEstimator {
 public:
  using Total = Amount;

  StepEstimator(const GhostTermBuilder& terms, Manner manner, Estimates::Outside outside = {})
      : terms_(terms),
        amounts_(terms),
        manner_(manner),
        values_(terms, std::move(outside), manner.by_elements) {}

  Estimates& values() { return values_; }

  Amount of(const ir::Charges& charges) {
    Amount total;
    for (const ir::Charge& charge : charges) {
      total =
          total + std::visit([this](const auto& form) { return this->of_form(form); }, charge.form);
    }
    return total;
  }

  static Amount sum(const Amount& one, const Amount& other) { return one + other; }
  Amount either(const Amount& one, const Amount& other) const {
    return amounts_.extreme(manner_.side, one, other);
  }

  void pass(const ir::Stmt& statement) {
    if (const auto* let = statement.as<ir::Let>())
      values_.set(*let->variable, values_.of(let->value));
    if (const auto* match = statement.as<ir::Match>()) {
      for (const auto& arm : match->arms) values_.bind(arm.pattern, values_.of(match->subject));
    }
    const auto* push = statement.as<ir::Push>();
    if (push != nullptr && push->place.as<ir::Read>() != nullptr) {
      values_.note_push(ir::root_of(push->place));
    }
    for (const ir::Expr* place : places_written_by(statement)) values_.forget(ir::root_of(*place));
  }

  Amount of_loop(const ir::Loop& loop) {
    if (!loop.range) return Amount::varying(Amount());
    const ir::Range& range = *loop.range;
    const Amount first = values_.of(range.from).number;
    const Amount end = values_.of(range.to).number + Amount(range.is_closed ? 1 : 0);
    for (const Variable* variable : loop.writes) values_.forget(*variable);
    const WaysOut ways = enter(loop, first, end);
    if (manner_.side == Side::Least && ways.by_break()) return Amount();

    const Amount each = ways.onward().value_or(Amount());
    const Amount count =
        manner_.trusts_ranges ? end - first : amounts_.extreme(Side::Most, Amount(), end - first);
    const Amount total = over(each, *range.index, count);
    return ways.by_break() ? total + either(Amount(), *ways.by_break() - each) : total;
  }

  // Goes through one pass of a `for` loop.
  WaysOut<StepEstimator> enter(const ir::Loop& loop, const Amount& first, const Amount& end) {
    const ir::Range& range = loop.range.value();
    values_.set_index(*range.index, first, end);
    if (range.element != nullptr) {
      values_.set(*range.element, values_.element(values_.of(*range.sequence), *range.index));
    }
    return {*this, loop.body};
  }

  // The steps of `count` passes. Without `span`, the indexes that they go through are not known.
  Amount over(Amount each, const Variable& index, const Amount& count,
              const std::optional<std::pair<Amount, Amount>>& span = {}) const {
    Amount total;
    for (const auto& [factor, sequence] : each.take_element_sizes(index)) {
      const Amount sizes =
          span ? size_up_to(sequence, span->second) - size_up_to(sequence, span->first)
               : Amount::steady(terms_.total_size(sequence)) - Amount(1);
      total = total + factor * sizes;
    }
    const std::optional<Amount> steady = each.bound(manner_.side);
    return total + (steady ? amounts_.product(count, *steady) : Amount::varying(Amount()));
  }

 private:
  Amount size_up_to(const GhostTerm& sequence, const Amount& count) const {
    if (count.number() == Integer(0)) return Amount(1);
    const std::optional<GhostTerm> end = count.term(terms_);
    if (!end) return Amount::varying();
    return Amount::steady(terms_.total_size(GhostTermBuilder::prefix(sequence, *end)));
  }

  Amount of_form(const ir::Charge::Amount& amount) { return values_.of(amount.steps).number; }
  static Amount of_form(const ir::Charge::Constant& /*constant*/) { return Amount(); }
  // Its own goal fails, and should be the only one to.
  static Amount of_form(const ir::Charge::Unbounded& /*call*/) { return Amount(); }

  Amount of_form(const ir::Charge::WrittenBound& call) {
    const ir::Function callee =
        lower_code(terms_.module(), call.callee.instance, Lowerer::Extent::Contract);
    StepEstimator inside = entered(callee, call.arguments);
    for (std::size_t i = 0; i < callee.loans.size(); ++i) {
      const Variable& given_back = *callee.results[callee.results.size() - callee.loans.size() + i];
      inside.values_.set(given_back, inside.values_.of(*callee.loans[i].entry));
    }
    return inside.values_.of(callee.cost.value()).number;
  }

  Amount of_form(const ir::Charge::InferredBound& call) {
    if (call.range) {
      return Amount(manner_.side == Side::Most ? call.range->second : call.range->first);
    }
    const ir::Function callee =
        lower_item(terms_.module(), call.callee.instance, Lowerer::Extent::Counted);
    StepEstimator inside = entered(callee, call.arguments);
    if (!callee.body) return inside.of(callee.definition_charges);
    return WaysOut(inside, *callee.body).out().value_or(Amount());
  }

  StepEstimator entered(const ir::Function& callee, const ir::Exprs& arguments) {
    StepEstimator inside(terms_, manner_);
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      inside.values_.set(*callee.parameters[i], values_.of(arguments[i]));
    }
    return inside;
  }

  Amount of_form(const ir::Charge::Branches& choice) {
    const Amount then = of(choice.then);
    return either(then, of(choice.otherwise));
  }

  Amount of_form(const ir::Charge::Arms& match) {
    std::optional<Amount> any;
    for (const auto& [pattern, charges] : match.arms) {
      values_.bind(pattern, values_.of(match.subject));
      const Amount arm = of(charges);
      any = any ? either(*any, arm) : arm;
    }
    return any.value_or(Amount());
  }

  Amount of_form(const ir::Charge::Each& each) {
    const Amount first = values_.of(each.first).number;
    const Amount end = values_.of(each.end).number;
    values_.set_index(*each.index, first, end);
    return amounts_.product(end - first, of(each.element));
  }

  const GhostTermBuilder& terms_;
  AmountBuilder amounts_;
  Manner manner_;
  Estimates values_;
};

// An integer or a length that each pass changes by a limited amount can get only so far before the
// last pass begins.
void limit_growing(LoopChanges& changes, Estimates& values, const Amount& passes) {
  for (const Variable* variable : changes.variables()) {
    const Term place = place_root(view::Write(changes.changes_of(*variable).front().write).place);
    if (!variable->type.is_integer() && !variable->type.is_sequence()) continue;
    const Growth growth = changes.growth_of(place);
    if (!growth.most || (growth.never_falls() && growth.never_rises())) continue;
    const Amount first = Amount::steady(changes.now().size(changes.first_value(*variable)));
    const Integer step = std::max(*growth.most, Integer(0));
    values.set_within(*variable, Amount(), first + step * (passes - Amount(1)));
  }
}

// What the passes so far have added to the count, at least or at most.
std::optional<GhostTerm> steps_of_passes(LoopChanges& changes, Manner manner) {
  const ir::Loop& loop = changes.lowered();
  const ir::Range& range = loop.range.value();
  const GhostTermBuilder& terms = changes.now();
  // What the loop writes is guessed to keep its lengths and sizes.
  const auto outside = [&](const Variable& variable) -> std::optional<GhostTerm> {
    if (&variable == range.sequence) return GhostTermBuilder::read(variable);
    if (!variable.is_visible_at(changes.loop())) return std::nullopt;
    if (std::ranges::count(loop.writes, &variable) == 0) return GhostTermBuilder::read(variable);
    return variable.type.is_scalar() ? std::nullopt : std::optional(changes.first_value(variable));
  };
  StepEstimator estimator(terms, manner, outside);
  const auto as_written = [&](const Amount& written, const Variable& kept) {
    return written.term(terms) ? written : Amount::steady(GhostTermBuilder::read(kept));
  };
  const Amount first = as_written(estimator.values().of(range.from).number, *range.first);
  const Amount end = as_written(
      estimator.values().of(range.to).number + Amount(range.is_closed ? 1 : 0), *range.end);
  limit_growing(changes, estimator.values(), end - first);
  // If no pass ends, the count is as it was whenever the invariants are read.
  const Amount each = estimator.enter(loop, first, end).onward().value_or(Amount());
  const Amount index = Amount::steady(GhostTermBuilder::read(*range.index));
  return estimator.over(each, *range.index, index - first, std::pair(first, index)).term(terms);
}

}  // namespace

GhostTerms guess_steps(LoopChanges& changes, const Variable& steps) {
  const GhostTermBuilder& terms = changes.now();
  const GhostTerm now = GhostTermBuilder::read(steps);
  const GhostTerm first = changes.first_value(steps);
  GhostTerms guesses{terms.binary(Kind::LessEqual, first, now)};
  if (!changes.lowered().range) return guesses;
  for (const Manner manner : kManners) {
    const std::optional<GhostTerm> added = steps_of_passes(changes, manner);
    if (!added) continue;
    const GhostTerm reach = terms.binary(Kind::Add, first, *added);
    GhostTerm guess = manner.side == Side::Most ? terms.binary(Kind::LessEqual, now, reach)
                                                : terms.binary(Kind::LessEqual, reach, now);
    if (std::ranges::count(guesses, guess.shown, &GhostTerm::shown) == 0) {
      guesses.push_back(std::move(guess));
    }
  }
  return guesses;
}

}  // namespace b17::lower
