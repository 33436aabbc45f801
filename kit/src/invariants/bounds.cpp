// Guesses that bound one counter or length.
#include <algorithm>
#include <functional>

#include "b17/kit/analysis.hpp"
#include "b17/kit/invariant_guesses.hpp"

namespace b17::invariants {
namespace {

using build::Node;

// Calls `visit` with each sequence below `root` that a counter indexes, and that counter.
void for_each_indexing(const LoopView& loop, Term root,
                       const std::function<void(Term, const Quantity&)>& visit) {
  const auto note = [&](Term sequence, Term index) {
    if (const Quantity* counter = loop.counter(index)) visit(sequence, *counter);
  };
  walk(root, [&](Term term) {
    if (is_one_of(term.kind(), Kind::Idx, Kind::Take)) {
      note(view::Binary(term).left, view::Binary(term).right);
    } else if (describe(term.kind()).writes == Writes::Element) {
      note(view::Write(term).place, view::Write(term).index);
    }
  });
}

void bound_index(const Node& index, const Node& length, Guesser& guesser) {
  guesser.add(Kind::LessEqual, index, length);
  guesser.add(Kind::Less, index, length);
}

std::vector<const Variable*> runtime_counters(const LoopView& loop) {
  std::vector<const Variable*> counters = loop.written();
  std::erase_if(counters,
                [](const Variable* each) { return each->ghost || !each->type.is_integer(); });
  return counters;
}

// Every `set` of it in the loop is `(set x (OPERATION x e))`.
bool moves_only_by(const LoopView& loop, const Variable& counter, Kind operation) {
  return std::ranges::all_of(loop.writes_to(counter), [&](Term write) {
    return write.kind() != Kind::Set || loop.amount_of(write, operation);
  });
}

bool has_plain_length(const LoopView& loop, Term value) {
  return loop.is_plain(value.kind() == Kind::SeqBuild ? view::SeqBuild(value).count : value);
}

}  // namespace

void plain_start_bounds(const LoopView& loop, Guesser& guesser) {
  const Node zero = build::integer(0);
  for (const Variable* counter : runtime_counters(loop)) {
    const Node name = build::variable(counter->name);
    guesser.add(Kind::LessEqual, zero, name);
    const Term value = declared_value(*counter);
    if (!value || !loop.is_plain(value)) continue;
    const Node start = build::copy(value);
    if (!moves_only_by(loop, *counter, Kind::Subtract)) guesser.add(Kind::LessEqual, start, name);
    if (!moves_only_by(loop, *counter, Kind::Add) && start != zero) {
      guesser.add(Kind::LessEqual, name, start);
    }
  }
}

// The last pass may take a counter one step past the loop's test.
void plain_condition_bounds(const LoopView& loop, Guesser& guesser) {
  if (!loop.parts().condition) return;
  for (const Term test : conjuncts_of(loop.parts().condition)) {
    const Kind kind = test.kind();
    const bool reversed = is_one_of(kind, Kind::Greater, Kind::GreaterEqual);
    if (!reversed && !is_one_of(kind, Kind::NotEqual, Kind::Less, Kind::LessEqual)) continue;
    const auto [left, right] = view::Binary(test);
    if (!loop.is_plain(left) || !loop.is_plain(right)) continue;
    const Node low = build::copy(reversed ? right : left);
    const Node high = build::copy(reversed ? left : right);
    if (kind == Kind::NotEqual) guesser.add(Kind::LessEqual, high, low);
    if (!is_one_of(kind, Kind::LessEqual, Kind::GreaterEqual)) {
      guesser.add(Kind::LessEqual, low, high);
    }
    if (kind != Kind::NotEqual) {
      guesser.add(Kind::LessEqual, low, build::binary(Kind::Add, high, build::integer(1)));
    }
  }
}

void plain_lengths(const LoopView& loop, Guesser& guesser) {
  for (const Variable* vector : loop.written()) {
    if (vector->ghost || !vector->type.is_sequence()) continue;
    const Node length = build::length(build::variable(vector->name));
    const Node declared = declared_length(*vector);
    if (declared && has_plain_length(loop, declared_value(*vector))) {
      guesser.add(Kind::Equal, length, declared);
      continue;
    }
    for (const Variable* counter : runtime_counters(loop)) {
      const Node name = build::variable(counter->name);
      guesser.add(Kind::LessEqual, length, name);
      guesser.add(Kind::Equal, length, name);
      guesser.add(Kind::Equal, length, build::plus(name, 1));
    }
  }
}

void plain_index_bounds(const LoopView& loop, Guesser& guesser) {
  for_each_indexing(loop, loop.statement().item(), [&](Term sequence, const Quantity& index) {
    if (index.variable->ghost || !loop.is_plain(sequence)) return;
    const Node length = build::length(build::copy(sequence));
    // A counter that runs up to the length doesn't stay below it.
    if (guesser.knows(build::binary(Kind::LessEqual, index.term, length))) return;
    bound_index(index.term, length, guesser);
  });
}

void plain_orders(const LoopView& loop, Guesser& guesser) {
  const std::vector<const Variable*> counters = runtime_counters(loop);
  for (const Variable* low : counters) {
    for (const Variable* high : counters) {
      guesser.add(Kind::LessEqual, build::variable(low->name), build::variable(high->name));
    }
  }
}

void start_bounds(const LoopView& loop, Guesser& guesser) {
  for (const Quantity& quantity : loop.quantities()) {
    if (!quantity.is_length()) guesser.add(Kind::LessEqual, build::integer(0), quantity.term);
    if (!quantity.start) continue;
    if (quantity.is_length() && quantity.step == 0) {
      guesser.add(Kind::Equal, quantity.term, quantity.start);
      continue;
    }
    if (quantity.step >= 0) guesser.add(Kind::LessEqual, quantity.start, quantity.term);
    if (quantity.step <= 0) guesser.add(Kind::LessEqual, quantity.term, quantity.start);
  }
}

// The last pass may end on the condition's limit, or one past it.
void condition_bounds(const LoopView& loop, Guesser& guesser) {
  for (const Comparison& comparison : loop.comparisons()) {
    const Node low = build::copy(comparison.low);
    const Node high = build::copy(comparison.high);
    guesser.add(Kind::LessEqual, low, high);
    if (loop.moves(comparison.high) && !loop.moves(comparison.low)) {
      guesser.add(Kind::LessEqual, build::plus(low, -1), high);
    } else {
      guesser.add(Kind::LessEqual, low, build::plus(high, 1));
    }
  }
}

void index_bounds(const LoopView& loop, Guesser& guesser) {
  for_each_indexing(loop, loop.statement(), [&](Term sequence, const Quantity& index) {
    if (!loop.can_state(sequence)) return;
    bound_index(index.term, build::length(build::copy(sequence)), guesser);
  });
}

void loose_bounds(const LoopView& loop, Guesser& guesser) {
  for (const auto& [low, high] : loop.comparisons()) {
    const Quantity* counter = loop.counter(low);
    if (counter == nullptr || !counter->start) continue;
    // The limit may lie below the start, and then the loop makes no pass.
    guesser.add(build::binary(Kind::Or,
                              build::binary(Kind::LessEqual, counter->term, build::copy(high)),
                              build::binary(Kind::Equal, counter->term, counter->start)));
  }
  for (const Quantity& quantity : loop.quantities()) {
    if (!quantity.is_length()) guesser.add(Kind::LessEqual, build::integer(-1), quantity.term);
  }
}

void fixed_limits(const LoopView& loop, Guesser& guesser) {
  const auto try_as_limit = [&](Term term) {
    if (guesser.is_full() || !is_expression(term.kind())) return;
    if (!loop.can_state(term) || loop.moves(term)) return;
    const Type type = loop.module().type_of(term);
    const bool is_limit =
        type && (type.is_sequence() || (type.is_integer() && term.kind() == Kind::Variable));
    if (!is_limit) return;
    const Node limit = type.is_sequence() ? build::length(build::copy(term)) : build::copy(term);
    for (const Quantity& quantity : loop.quantities()) {
      guesser.add(Kind::LessEqual, quantity.term, limit);
      guesser.add(quantity.is_length() ? Kind::Equal : Kind::Less, quantity.term, limit);
    }
  };
  walk(loop.statement(), try_as_limit);
  for (const Term clause : loop.item().postconditions) walk(clause, try_as_limit);
  walk(loop.item().body, try_as_limit);
}

}  // namespace b17::invariants
