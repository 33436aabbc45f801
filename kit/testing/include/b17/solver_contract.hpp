// What every solver must do. One test file of a solver's plugin includes this, and adds:
//
//   INSTANTIATE_TEST_SUITE_P(Mine, SolverContract, ::testing::Values("{use: my-solver}"));
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "b17/errors.hpp"
#include "b17/pipeline.hpp"
#include "b17/stages/proving.hpp"
#include "b17/support/files.hpp"

namespace b17::testing {

// A pipeline of one stage, which is given as YAML and stands on line 2 of `solver.yaml`.
class LoneSolver {
 public:
  explicit LoneSolver(const std::string& stage)
      : pipeline_(folder_.write("solver.yaml", "stages:\n  - " + stage + "\n")),
        solver_(pipeline_.get<Solver>()) {}
  Solver* operator->() { return &solver_; }

 private:
  TemporaryFolder folder_;
  Pipeline pipeline_;
  Solver& solver_;
};

// The message with which a stage is refused, or nothing.
inline std::string refusal_of(const std::string& stage) {
  try {
    const LoneSolver solver(stage);
    return {};
  } catch (const UsageError& error) {
    return error.what();
  }
}

// That `holes` + 1 pigeons don't fit: true, and dearer with every hole.
inline smt::Query pigeonhole(int holes) {
  smt::Query query;
  smt::Formulas& f = query.formulas;
  smt::Exprs pigeons;
  for (int count = 0; count <= holes; ++count) {
    const smt::Expr pigeon = f.constant(smt::kInt, "pigeon");
    smt::Exprs choices;
    for (int hole = 0; hole < holes; ++hole) choices.push_back(f.equal(pigeon, f.number(hole)));
    query.assumptions.push_back(f.disjunction(choices));
    for (const smt::Expr other : pigeons) {
      query.assumptions.push_back(f.negation(f.equal(pigeon, other)));
    }
    pigeons.push_back(pigeon);
  }
  query.claim = f.truth(false);
  return query;
}

class SolverContract : public ::testing::TestWithParam<std::string> {
 protected:
  // Whether any rung proves the claim. None may fail.
  bool proves(smt::Expr claim) {
    query.claim = claim;
    for (std::uint32_t rung = 0; rung < solver->rungs().size(); ++rung) {
      const smt::Answer answer = solver->solve(query, {.rung = rung, .budget = 50'000});
      EXPECT_NE(answer.status, smt::Status::Error) << answer.detail;
      if (answer.status == smt::Status::Proved) return true;
    }
    return false;
  }
  void assume(smt::Expr formula) { query.assumptions.push_back(formula); }
  // Equal to `value`, but a constant, so that the builders can't fold it.
  smt::Expr opaque(const Integer& value) {
    const smt::Expr constant = f.constant(smt::kInt, "same label");
    assume(f.equal(constant, f.number(value)));
    return constant;
  }

  LoneSolver solver{GetParam()};
  smt::Query query;
  smt::Formulas& f = query.formulas;
};

TEST_P(SolverContract, SaysWhatItIs) {
  EXPECT_THAT(solver->version(), ::testing::ContainsRegex("[0-9]+\\.[0-9]+"));
  EXPECT_THAT(solver->sha256(), ::testing::MatchesRegex("[0-9a-f]{64}"));
  EXPECT_EQ(solver->fingerprint(), LoneSolver(GetParam())->fingerprint());
  EXPECT_FALSE(solver->rungs().empty());
}

TEST_P(SolverContract, GivesEachOperationItsMeaning) {
  const smt::Expr a = opaque(-7);
  const smt::Expr b = opaque(3);
  const smt::Expr yes = f.less(a, b);
  const smt::Expr no = f.less(b, b);
  const smt::Expr array = f.constant(f.array_sort(smt::kInt, smt::kInt), "array");
  const auto is = [&](smt::Expr term, std::int64_t value) {
    return f.equal(term, f.number(value));
  };
  EXPECT_TRUE(proves(f.conjunction(
      {is(f.add(a, b), -4), is(f.subtract(a, b), -10), is(f.multiply(a, b), -21),
       is(f.negate(a), 7), is(f.div(a, 2), -4), is(f.mod(a, 2), 1), is(f.ite(no, a, b), 3),
       f.less_equal(b, f.add(b, b)), f.negation(no), f.disjunction({no, yes}),
       f.implies(no, f.negation(yes)), is(f.select(f.store(array, a, b), a), 3)})));
  EXPECT_FALSE(proves(f.disjunction(
      {f.conjunction({yes, f.less_equal(b, a)}), f.implies(yes, is(f.select(array, a), 3))})));
}

TEST_P(SolverContract, ReportsWatchedValues) {
  const Integer huge = *Integer::parse("-123456789012345678901234567890");
  const smt::Expr x = opaque(huge);
  const smt::Expr y = opaque(5);
  query.claim = f.less(y, x);
  query.watched = {x, f.add(y, y), f.less(x, y), query.claim};
  const smt::Answer answer = solver->solve(query, {});
  EXPECT_THAT(answer.status, ::testing::AnyOf(smt::Status::Model, smt::Status::GaveUp));
  EXPECT_THAT(answer.values, ::testing::ElementsAre(huge, Integer(10), Integer(1), Integer(0)));

  query.claim = f.less(x, y);
  EXPECT_EQ(solver->solve(query, {}).status, smt::Status::Proved);
}

TEST_P(SolverContract, GivesEachBitVectorOperationItsMeaning) {
  using enum smt::BitVectorOp;
  const smt::Attempt attempt{.budget = solver->rungs().front().bit_vector_budget};
  if (attempt.budget == 0) GTEST_SKIP() << "it takes no bit-vectors";
  const smt::Expr a = f.constant(f.bit_vector_sort(8), "a");
  const smt::Expr b = f.constant(f.bit_vector_sort(8), "b");
  assume(f.equal(a, f.bit_vector(-106, 8)));  // 1001 0110
  assume(f.equal(b, f.bit_vector(3, 8)));
  query.watched = {f.bit_vector(Not, {a}), f.bit_vector(Negate, {a}), f.extract(a, 1, 3),
                   f.extend(a, false, 9), f.extend(a, true, 70)};
  for (const smt::BitVectorOp op :
       {And, Or, Xor, Add, Subtract, Multiply, Divide, Remainder, ShiftLeft, ShiftRight,
        ShiftRightSigned, Less, LessSigned, Concat}) {
    query.watched.push_back(f.bit_vector(op, {a, b}));
  }
  query.claim = f.equal(a, b);
  const smt::Answer answer = solver->solve(smt::decode_query(smt::encode(query)), attempt);
  EXPECT_EQ(answer.status, smt::Status::Model) << answer.detail;
  EXPECT_EQ(answer.values,
            (std::vector<std::optional<Integer>>{105, 106, 3, 150, -106, 2, -105, -107, -103, -109,
                                                 -62, 50, 0, -80, 18, -14, 0, 1, -27133}));

  query.claim = f.bit_vector(LessSigned, {a, b});
  EXPECT_EQ(solver->solve(query, attempt).status, smt::Status::Proved);
}

TEST_P(SolverContract, StopsABitVectorSearchAtItsBudget) {
  using enum smt::BitVectorOp;
  if (solver->rungs().front().bit_vector_budget == 0) GTEST_SKIP() << "it takes no bit-vectors";
  const smt::Expr a = f.constant(f.bit_vector_sort(32), "a");
  const smt::Expr b = f.constant(f.bit_vector_sort(32), "b");
  const smt::Expr whole = f.bit_vector(Multiply, {f.bit_vector(Divide, {a, b}), b});
  query.claim = f.equal(a, f.bit_vector(Add, {whole, f.bit_vector(Remainder, {a, b})}));
  const smt::Answer answer = solver->solve(query, {.budget = 2'000});
  EXPECT_EQ(answer.status, smt::Status::OutOfBudget) << answer.detail;
  EXPECT_EQ(answer.units, solver->solve(query, {.budget = 2'000}).units);
}

TEST_P(SolverContract, LeavesACandidateBesideQuantifiers) {
  const smt::SortId sequence = f.add_sort({});
  const smt::FunctionId length = f.add_function({{sequence}, smt::kInt});
  const smt::Expr any = f.bound(sequence, 0);
  const smt::Expr its_length = f.apply(length, {any});
  assume(f.forall({any}, f.less_equal(f.number(0), its_length), {smt::Exprs{its_length}}));
  const smt::Expr size = f.apply(length, {f.constant(sequence, "s")});
  EXPECT_TRUE(proves(f.less(f.number(-1), size)));

  query.claim = f.less(f.number(0), size);
  query.watched = {size};
  EXPECT_THAT(solver->solve(query, {}).values, ::testing::ElementsAre(Integer(0)));
}

TEST_P(SolverContract, KnowsDatatypesThatMentionEachOther) {
  const smt::SortId tree = f.add_sort({.kind = smt::SortKind::Datatype});
  const smt::SortId forest = f.add_sort({.kind = smt::SortKind::Datatype});
  const smt::SortId marks = f.array_sort(smt::kInt, smt::kBool);
  f.define_constructors(tree, {{smt::kInt, smt::kInt, marks, forest}});
  f.define_constructors(forest, {{}, {tree, forest}});
  const smt::Expr empty = f.construct(forest, 0, {});
  const smt::Expr leaf =
      f.construct(tree, 0, {opaque(1), opaque(2), f.constant(marks, "m"), empty});
  const smt::Expr wood = f.constant(forest, "wood");
  assume(f.equal(wood, f.construct(forest, 1, {leaf, empty})));
  const smt::Expr second = f.project(0, 1, f.project(1, 0, wood));
  EXPECT_TRUE(proves(f.conjunction({f.test(1, wood), f.equal(second, f.number(2))})));
  EXPECT_FALSE(proves(f.disjunction({f.test(0, wood), f.equal(second, f.number(1))})));
}

TEST_P(SolverContract, LetsAnInnerQuantifierBindTheSameVariable) {
  const smt::Expr x = f.bound(smt::kInt, 0);
  const smt::FunctionId p = f.add_function({{smt::kInt}, smt::kBool});
  const smt::FunctionId q = f.add_function({{smt::kInt}, smt::kBool});
  const smt::Expr p_x = f.apply(p, {x});
  const smt::Expr q_x = f.apply(q, {x});
  const smt::Expr one = opaque(1);
  const smt::Expr two = opaque(2);
  assume(f.apply(p, {one}));

  // If the outer variable captured the inner one, the first would be proved and the second not.
  assume(f.forall({x}, f.implies(p_x, f.exists({x}, q_x)), {smt::Exprs{p_x}}));
  EXPECT_FALSE(proves(f.apply(q, {one})));
  assume(f.forall({x}, f.implies(p_x, f.forall({x}, q_x, {smt::Exprs{q_x}})), {smt::Exprs{p_x}}));
  EXPECT_TRUE(proves(f.apply(q, {two})));
  // And the outer one is still bound after the inner quantifier.
  EXPECT_FALSE(proves(f.forall({x}, f.conjunction({f.exists({x}, p_x), p_x}))));
}

TEST_P(SolverContract, StopsAtItsBudget) {
  for (std::uint32_t rung = 0; rung < solver->rungs().size(); ++rung) {
    const smt::Answer answer = solver->solve(pigeonhole(9), {.rung = rung, .budget = 3000});
    EXPECT_EQ(answer.status, smt::Status::OutOfBudget) << answer.detail;
    EXPECT_GE(answer.units, 3000U);
  }
}

TEST_P(SolverContract, AnswersAlikeWhateverCameBefore) {
  const smt::Answer first = solver->solve(pigeonhole(4), {});
  ASSERT_EQ(first.status, smt::Status::Proved) << first.detail;
  EXPECT_GT(first.units, 0U);
  solver->solve(pigeonhole(5), {.seed = 7, .budget = 500});
  solver->solve(pigeonhole(3), {.rung = static_cast<std::uint32_t>(solver->rungs().size() - 1)});
  EXPECT_EQ(solver->solve(pigeonhole(4), {}).units, first.units);
}

TEST_P(SolverContract, SearchesAnotherWayUnderASeed) {
  std::set<std::uint64_t> costs;
  for (std::uint32_t seed = 0; seed < 4; ++seed) {
    const smt::Answer answer = solver->solve(pigeonhole(5), {.seed = seed});
    EXPECT_EQ(answer.status, smt::Status::Proved) << answer.detail;
    costs.insert(answer.units);
  }
  EXPECT_GT(costs.size(), 1U);
}

}  // namespace b17::testing
