// Guesses that compare counters and lengths.
#include <fmt/core.h>

#include <cstdlib>
#include <numeric>

#include "guesses.hpp"

namespace b17::infer {
namespace {

void from_start(const Quantity& quantity, GuessList& list) {
  if (!quantity.is_length()) list.add("<=", "0", quantity.text);
  if (quantity.start.empty()) return;
  if (quantity.is_length() && quantity.step == 0) {
    return list.add("==", quantity.text, quantity.start);
  }
  if (quantity.step >= 0) list.add("<=", quantity.start, quantity.text);
  if (quantity.step <= 0) list.add("<=", quantity.text, quantity.start);
}

// The last pass may end on the condition's limit, or one past it.
void from_condition(const LoopView& loop, GuessList& list) {
  for (const auto& [low, high] : loop.comparisons()) {
    list.add("<=", print(low), print(high));
    if (loop.moves(high) && !loop.moves(low)) {
      list.add("<=", plus(print(low), -1), print(high));
    } else {
      list.add("<=", print(low), plus(print(high), 1));
    }
  }
}

void from_indexes(const LoopView& loop, GuessList& list) {
  walk(loop.statement(), [&](Term term) {
    const Kind kind = term.kind();
    if (kind != Kind::Idx && kind != Kind::SetIdx && kind != Kind::Take) return;
    const Quantity* index = loop.counter(term[2]);
    if (index == nullptr || !loop.can_state(term[1])) return;
    list.add("<=", index->text, length_of(term[1]));
    list.add("<", index->text, length_of(term[1]));
  });
}

bool is_steady(const Quantity& quantity) { return quantity.step != 0 && !quantity.start.empty(); }

// How far it has come, times a factor.
std::string progress(const Quantity& quantity, std::int64_t factor = 1) {
  std::string distance = fmt::format("(- {} {})", quantity.start, quantity.text);
  if (quantity.step > 0) {
    distance = quantity.start == "0" ? quantity.text
                                     : fmt::format("(- {} {})", quantity.text, quantity.start);
  }
  return factor == 1 ? distance : fmt::format("(* {} {})", factor, distance);
}

// Two that move together, or one that sometimes stays behind.
void from_pace(const Quantity& first, const Quantity& second, GuessList& list) {
  if (!is_steady(first) || !is_steady(second)) return;
  const std::int64_t common = std::gcd(first.step, second.step);
  const std::string left = progress(first, std::abs(second.step) / common);
  const std::string right = progress(second, std::abs(first.step) / common);
  list.add("==", left, right);
  list.add("<=", left, right);
  list.add("<=", right, left);
}

// One that moves whenever either of two others does.
void from_shares(const LoopView& loop, const Quantity& first, const Quantity& second,
                 GuessList& list) {
  if (!is_steady(first) || !is_steady(second)) return;
  for (const Quantity& total : loop.quantities()) {
    if (&total == &first || &total == &second || !is_steady(total)) continue;
    list.add("==", progress(total), fmt::format("(+ {} {})", progress(first), progress(second)));
  }
}

void from_order(const Quantity& first, const Quantity& second, GuessList& list) {
  for (const std::string_view relation : {"<=", "<"}) {
    list.add(relation, first.text, second.text);
    list.add(relation, second.text, first.text);
  }
}

// Integers and lengths that are named in `text` and stay as they are.
void from_limits(const LoopView& loop, Term text, GuessList& list) {
  walk(text, [&](Term term) {
    if (list.is_full() || !is_expression(term.kind())) return;
    if (!loop.can_state(term) || loop.moves(term)) return;
    const Type type = loop.module().type_of(term);
    const bool is_limit =
        type && (type.is_sequence() || (type.is_integer() && term.kind() == Kind::Variable));
    if (!is_limit) return;
    const std::string limit = type.is_sequence() ? length_of(term) : print(term);
    for (const Quantity& quantity : loop.quantities()) {
      list.add("<=", quantity.text, limit);
      list.add(quantity.is_length() ? "==" : "<", quantity.text, limit);
    }
  });
}

}  // namespace

void guess_bounds(const LoopView& loop, GuessList& list) {
  for (const Quantity& quantity : loop.quantities()) from_start(quantity, list);
  from_condition(loop, list);
  from_indexes(loop, list);
}

void guess_relations(const LoopView& loop, GuessList& list) {
  const std::vector<Quantity>& all = loop.quantities();
  const auto for_each_pair = [&](const auto& guess) {
    for (std::size_t second = 1; second < all.size() && !list.is_full(); ++second) {
      for (std::size_t first = 0; first < second; ++first) guess(all[first], all[second]);
    }
  };
  for_each_pair([&](const auto& first, const auto& second) { from_pace(first, second, list); });
  for_each_pair([&](const auto& first, const auto& second) { from_order(first, second, list); });
  for_each_pair([&](const auto& one, const auto& other) { from_shares(loop, one, other, list); });

  for (const auto& [low, high] : loop.comparisons()) {
    const Quantity* counter = loop.counter(low);
    if (counter == nullptr || counter->start.empty()) continue;
    // The limit may lie below the start, and then the loop makes no pass.
    list.add(
        fmt::format("(or (<= {0} {1}) (== {0} {2}))", counter->text, print(high), counter->start));
  }
  for (const Quantity& quantity : all) {
    if (!quantity.is_length()) list.add("<=", "-1", quantity.text);
  }
  from_limits(loop, loop.statement(), list);
  for (const Term clause : loop.item().postconditions) from_limits(loop, clause, list);
  from_limits(loop, loop.item().body, list);
}

}  // namespace b17::infer
