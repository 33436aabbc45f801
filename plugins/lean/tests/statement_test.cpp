// The translation, without Lean.
#include "statement/statement.hpp"

#include "b17/stages/proving.hpp"
#include "problems.hpp"
#include "statement/datatype_facts.hpp"

namespace b17::lean {
namespace {

using smt::Expr;
using smt::kBool;
using smt::kInt;
using ::testing::HasSubstr;

class Translation : public ::testing::Test {
 protected:
  std::string refusal() {
    return testing::refusal_of<Unstatable>([&] { state(query); });
  }

  smt::Query query;
  smt::Formulas& f = query.formulas;
};

TEST_F(Translation, HasItsSortsAndFunctionsAsParametersAndNoLabel) {
  const std::string label = ") : True := trivial --";
  const smt::SortId items = f.add_sort({.label = label});
  const Expr length = f.apply(f.add_function({{items}, kInt, label}), {f.constant(items, label)});
  const Expr marks = f.constant(f.array_sort(kInt, kBool), label);
  query.assumptions = {f.less(f.number(-1), f.div(length, 2))};
  query.claim = f.equal(f.select(f.store(marks, f.mod(length, 3), f.truth(true)), length),
                        f.less_equal(length, f.negate(length)));
  EXPECT_EQ(state(query).text, R"(
    (S0 : Type)
    (f0 : S0)
    (f1 : S0 → Int)
    (f2 : (Arr Int Prop))
    (h0 : ((-1 : Int) < ((f1 f0) / (2 : Int)))) :
    ((select (store f2 ((f1 f0) % (3 : Int)) True) (f1 f0)) ↔ ((f1 f0) ≤ (- (f1 f0)))))");
}

TEST_F(Translation, DoesNotDependOnNumbering) {
  f.constant(f.add_sort({}), "unused");
  const Expr limit = f.number(8);
  const Expr x = f.constant(kInt, "another name");
  query.claim = f.less(x, limit);
  query.assumptions = {f.less_equal(x, f.number(7))};
  EXPECT_EQ(state(query).text, state(bound_problem(7)).text);
}

TEST_F(Translation, KeepsApartTheFieldsOfDifferentConstructorsAndDatatypes) {
  std::vector<Expr> fields;
  for (int count = 0; count < 2; ++count) {
    const smt::SortId sort = f.add_sort({.kind = smt::SortKind::Datatype});
    f.define_constructors(sort, {{kInt, kInt}, {kInt}});
    const Expr value = f.constant(sort, "");
    for (const auto& [constructor, field] : {std::pair{0U, 0U}, {0U, 1U}, {1U, 0U}}) {
      fields.push_back(f.less(f.project(constructor, field, value), f.number(0)));
    }
  }
  query.claim = f.conjunction(fields);
  EXPECT_THAT(state(query).text,
              ::testing::ContainsRegex("field1 f0.*field2 f0.*field3 f0.*field5 f4.*field6 f4.*"
                                       "field7 f4[^\n]*$"));
}

TEST_F(Translation, StaysLinearInADeepAndSharedProblem) {
  Expr sum = f.constant(kInt, "");
  for (int depth = 0; depth < 20'000; ++depth) sum = f.add(sum, sum);
  query.claim = f.less(sum, sum);
  const std::string statement = state(query).text;
  EXPECT_LT(statement.size(), 100U * 20'000);
  EXPECT_THAT(statement, HasSubstr("(e1 : Int)\n    (e1_def : (e1 = ((((("));

  for (int depth = 0; depth < 40'000; ++depth) sum = f.negate(f.add(sum, sum));
  query.claim = f.less(sum, sum);
  EXPECT_EQ(refusal(), "it is too large");
}

TEST_F(Translation, RefusesWhatItCouldNotSayFaithfully) {
  const Expr any = f.bound(kInt, 0);
  const Expr x = f.constant(kInt, "");
  query.claim = f.forall({any}, f.less(any, x));
  EXPECT_EQ(refusal(), "it has a quantifier");
  for (const Expr divisor : {f.number(0), x}) {
    query.claim = f.less(f.append({.op = smt::Op::Div, .sort = kInt}, smt::Exprs{x, divisor}), x);
    EXPECT_THAT(refusal(), HasSubstr("divides"));
  }
  query.claim = f.truth(true);
  query.series.push_back({.claim = f.truth(false)});
  EXPECT_EQ(refusal(), "it is a series");
}

TEST_F(Translation, AssumesOfDatatypesOnlyWhatASolverProves) {
  const Datatypes sorts(f);
  const smt::SortId nest = f.add_sort({.kind = smt::SortKind::Datatype});
  f.define_constructors(nest, {{sorts.pair, kBool}});
  const Expr tail = f.constant(sorts.list, "");
  const Expr one = f.construct(sorts.list, 1, {f.constant(kInt, ""), tail});
  const Expr pair = f.construct(sorts.pair, 0, {one, f.constant(sorts.set, "")});
  const smt::Exprs facts = datatype_facts(
      f, {f.equal(pair, f.constant(sorts.pair, "")), f.constant(nest, ""),
          f.equal(f.project(1, 1, f.construct(sorts.list, 0, {})), f.project(1, 1, tail))});
  EXPECT_GE(facts.size(), 15U);
  Solver& solver = testing::default_pipeline().get<Solver>();
  query.claim = f.conjunction(facts);
  EXPECT_EQ(solver.solve(query, {}).status, smt::Status::Proved);
  query.claim = f.conjunction({query.claim, f.test(1, tail)});
  EXPECT_NE(solver.solve(query, {}).status, smt::Status::Proved);
}

}  // namespace
}  // namespace b17::lean
