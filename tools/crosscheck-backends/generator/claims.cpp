#include "claims.hpp"

#include <fmt/format.h>

#include <cstdint>
#include <optional>

#include "values.hpp"

namespace b17::crosscheck_backends {
namespace {

std::string claim(const std::string& condition) { return form("assert", {condition}); }

std::string bound_claim(Draft& draft) {
  Expressions expressions(draft);
  if (draft.slip()) return claim(expressions.condition(2));
  return claim(form("<=", {expressions.small_number(1), fmt::format("{:.0f}", kSmall)}));
}

// The mistake is to round down, or to keep the remainder positive, as solvers' own division does.
std::string division_claim(Draft& draft) {
  const auto dividend = draft.dice.pick<std::int64_t>({-7, -7, -1, 7});
  const auto divisor = draft.dice.pick<std::int64_t>({2, 3, -2});
  std::int64_t quotient = dividend / divisor;
  if (draft.slip()) quotient -= draft.dice.chance(50) || divisor > 0 ? 1 : -1;
  const std::string name = draft.fresh_name();
  const bool whole = draft.dice.chance(50);
  return fmt::format(
      "(ghost-let-mut {0} int 0) (ghost-set {0} {1}) (assert (== ({2} {0} {3}) {4}))", name,
      dividend, whole ? '/' : '%', divisor, whole ? quotient : dividend - quotient * divisor);
}

std::optional<std::string> sequence_claim(Draft& draft) {
  struct Pair {
    std::string_view truth, mistake;
  };
  // {0} is a vector of numbers, {1} a fresh name.
  static const std::vector<Pair> pairs = {
      {"(forall (({1} int)) (=> (and (<= 0 {1}) (< {1} (len {0}))) (in_i64 (idx {0} {1}))))",
       "(forall (({1} int)) (=> (and (<= 0 {1}) (< {1} (len {0}))) (>= (idx {0} {1}) 0)))"},
      {"(== (len (concat {0} {0})) (* 2 (len {0})))", "(== (concat {0} {0}) {0})"},
      {"(== (take {0} (len {0})) {0})", "(== (len (drop {0} 1)) (- (len {0}) 1))"},
      {"(contains (concat {0} (seq-lit 3)) 3)", "(not (contains {0} 0))"},
      {"(== (last (concat {0} (seq-lit 3))) 3)", "(in_i64 (last {0}))"},
      {"(sorted (take {0} 0))", "(sorted {0})"},
      {"(== (occurrences (seq-lit 1 2 1) 1) 2)", "(< (occurrences {0} 1) 1)"},
  };
  const Local* vector = draft.pick([](const Local& local) {
    return local.type.is_sequence() && local.type.element().is_integer();
  });
  if (vector == nullptr) return std::nullopt;
  const Pair pair = draft.dice.pick(pairs);
  const std::string_view shape = draft.slip() ? pair.mistake : pair.truth;
  return claim(fmt::format(fmt::runtime(shape), vector->name, draft.fresh_name()));
}

std::string lemma_claim(Draft& draft) {
  std::string argument = form("%", {Expressions(draft).number(0).text, "3"});
  if (!draft.slip()) argument = form("+", {argument, "2"});
  return fmt::format(
      "(ghost-let {0} int {1}) (call triangle_grows {0}) (assert (>= (triangle {0}) 0))",
      draft.fresh_name(), argument);
}

std::string quantified_statement(Draft& draft) {
  const std::string name = draft.fresh_name();
  if (draft.dice.chance(50)) return fmt::format("(obtain (({0} int)) (== {0} 3))", name);
  return fmt::format("(forall (({0} int)) (call triangle_grows {0}))", name);
}

}  // namespace

std::string random_claim(Draft& draft) {
  draft.ghost = true;
  std::string text = draft.dice.choose<std::string>({
      {5, [&] { return bound_claim(draft); }},
      {4, [&] { return division_claim(draft); }},
      {6, [&] { return sequence_claim(draft); }},
      {2, [&] { return lemma_claim(draft); }},
      {draft.prelude.has_data() ? 1U : 0U, [&] { return quantified_statement(draft); }},
  });
  draft.ghost = false;
  return text;
}

}  // namespace b17::crosscheck_backends
