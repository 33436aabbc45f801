// Folding constants and copying queries are trusted, so each is held against plain arithmetic.
#include <gmock/gmock.h>

#include <array>
#include <cstdint>
#include <string>

#include "b17/errors.hpp"
#include "b17/goals.hpp"
#include "b17/support/random.hpp"

namespace b17::smt {
namespace {

// Builds a random closed expression, and works out its value beside it.
class ClosedTerms {
 public:
  struct Valued {
    Expr expr{};
    std::int64_t value = 0;
  };

  Valued number(int depth) {
    if (depth == 0) return literal(static_cast<std::int64_t>(random_.below(13)) - 6);
    const Valued a = number(depth - 1);
    const Valued b = number(depth - 1);
    const auto by = static_cast<std::int64_t>(random_.below(4)) + 1;
    const std::int64_t rest = (a.value % by + by) % by;
    const Valued test = truth(depth - 1);
    return std::array<Valued, 7>{{{formulas.add(a.expr, b.expr), a.value + b.value},
                                  {formulas.subtract(a.expr, b.expr), a.value - b.value},
                                  {formulas.multiply(a.expr, b.expr), a.value * b.value},
                                  {formulas.negate(a.expr), -a.value},
                                  {formulas.div(a.expr, by), (a.value - rest) / by},
                                  {formulas.mod(a.expr, by), rest},
                                  {formulas.ite(test.expr, a.expr, b.expr),
                                   test.value != 0 ? a.value : b.value}}}[random_.below(7)];
  }

  Valued truth(int depth) {
    const Valued a = number(depth);
    const Valued b = number(depth);
    const std::array<Valued, 3> atoms{{{formulas.less(a.expr, b.expr), a.value < b.value},
                                       {formulas.less_equal(a.expr, b.expr), a.value <= b.value},
                                       {formulas.equal(a.expr, b.expr), a.value == b.value}}};
    const Valued p = atoms[random_.below(3)];
    const Valued q = atoms[random_.below(3)];
    return std::array<Valued, 5>{{{formulas.negation(p.expr), 1 - p.value},
                                  {formulas.conjunction({p.expr, q.expr}), p.value * q.value},
                                  {formulas.disjunction({p.expr, q.expr}), p.value + q.value > 0},
                                  {formulas.implies(p.expr, q.expr), p.value <= q.value},
                                  {formulas.ite(p.expr, q.expr, formulas.negation(q.expr)),
                                   p.value == q.value}}}[random_.below(5)];
  }

  Formulas formulas;

 private:
  Valued literal(std::int64_t value) { return {formulas.number(value), value}; }
  SplitMix64 random_{3};
};

TEST(Formulas, FoldClosedTermsToTheirValues) {
  ClosedTerms terms;
  for (int draw = 0; draw < 500; ++draw) {
    const auto number = terms.number(2);
    EXPECT_EQ(number.expr, terms.formulas.number(number.value)) << draw;
    const auto truth = terms.truth(1);
    EXPECT_EQ(truth.expr, terms.formulas.truth(truth.value != 0)) << draw;
  }
}

TEST(Formulas, RefuseOperandsOfTheWrongSort) {
  Formulas formulas;
  EXPECT_THROW(formulas.add(formulas.truth(true), formulas.number(1)), Fault);
}

// Facts 1 and 2 are two branches after fact 0. Fact n says that x exceeds n.
GoalSet two_branches() {
  GoalSet set;
  const Expr x = set.formulas.constant(kInt, "x");
  for (const FactId previous : {kNoFact, 0, 0}) {
    const auto number = static_cast<std::int64_t>(set.facts.size());
    set.facts.push_back({set.formulas.less(set.formulas.number(number), x), previous});
  }
  return set;
}

TEST(Queries, InASeriesDropABranchBeforeTheNext) {
  const GoalSet set = two_branches();
  const Expr claim = set.facts[0].formula;
  const auto heights = [&](FactId left_out) {
    std::string text;
    const Query query = make_series(set, {{claim, 1}, {claim, 2}, {claim, kNoFact}},
                                    [&](FactId id) { return id != left_out; });
    for (const Step& step : query.series) {
      text += std::to_string(step.kept) + "+" + std::to_string(step.assumptions.size()) + " ";
    }
    return text;
  };
  EXPECT_EQ(heights(kNoFact), "0+2 1+1 0+0 ");
  EXPECT_EQ(heights(0), "0+1 0+1 0+0 ");
}

TEST(Queries, AreRefusedWhenCutShort) {
  const GoalSet set = two_branches();
  const std::string bytes =
      encode(make_query(set, Goal{.claim = set.facts[1].formula, .facts = 2}));
  EXPECT_EQ(encode(decode_query(bytes)), bytes);
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_THROW(decode_query(bytes.substr(0, size)), Fault) << size;
  }
}

}  // namespace
}  // namespace b17::smt
