#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "b17/solver_contract.hpp"
#include "b17/support/random.hpp"

namespace b17::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

INSTANTIATE_TEST_SUITE_P(Z3, SolverContract, ::testing::Values("{use: smt-z3}"));

std::string z3_with(const std::string& options) { return "{use: smt-z3, with: {" + options + "}}"; }

// That some integer exceeds n, where matching has no term to go on.
smt::Query beyond_matching() {
  smt::Query query;
  smt::Formulas& f = query.formulas;
  const smt::Expr x = f.bound(smt::kInt, 0);
  query.claim = f.exists({x}, f.less(f.constant(smt::kInt, "n"), x));
  return query;
}

TEST(Z3, ProvesOnItsLastRungWhatMatchingCannot) {
  LoneSolver z3("{use: smt-z3}");
  EXPECT_EQ(z3->solve(beyond_matching(), {.rung = 0}).status, smt::Status::GaveUp);
  EXPECT_EQ(z3->solve(beyond_matching(), {.rung = 2}).status, smt::Status::Proved);
  EXPECT_EQ(z3->solve(beyond_matching(), {.rung = 0}).status, smt::Status::GaveUp);
}

TEST(Z3, KeepsOneStagesParametersFromAnother) {
  LoneSolver eager(z3_with("parameters: {smt.mbqi: true}"));
  LoneSolver plain("{use: smt-z3}");
  EXPECT_EQ(eager->solve(beyond_matching(), {}).status, smt::Status::Proved);
  EXPECT_EQ(plain->solve(beyond_matching(), {}).status, smt::Status::GaveUp);
}

TEST(Z3, TakesItsBudgetsFromThePipeline) {
  EXPECT_EQ(LoneSolver("{use: smt-z3}")->rungs().front().budget, 1'000'000U);
  EXPECT_EQ(LoneSolver("{use: smt-z3}")->rungs().back().budget, 10'000'000U);
  EXPECT_EQ(LoneSolver(z3_with("first_budget: 7"))->rungs().front().budget, 7U);
  EXPECT_EQ(LoneSolver(z3_with("budget: 1"))->solve(pigeonhole(6), {}).status,
            smt::Status::OutOfBudget);
}

std::vector<smt::Status> statuses_of(const smt::Answer& answer) {
  std::vector<smt::Status> statuses;
  statuses.reserve(answer.series.size());
  for (const smt::StepAnswer& step : answer.series) statuses.push_back(step.status);
  return statuses;
}

// Step by step, a claim follows just when one of the assumptions on the stack is that claim.
TEST(Z3, KeepsInASeriesOnlyWhatIsOnTheStack) {
  LoneSolver z3("{use: smt-z3}");
  SplitMix64 random(5);
  for (int round = 0; round < 30; ++round) {
    smt::Query query;
    smt::Exprs atoms(8);
    for (smt::Expr& atom : atoms) atom = query.formulas.constant(smt::kBool, "p");
    smt::Exprs stack;
    std::vector<smt::Status> expected;
    for (int number = 0; number < 20; ++number) {
      stack.resize(stack.size() - random.below(stack.size() + 1) * random.below(2));
      smt::Step step{.kept = static_cast<std::uint32_t>(stack.size()),
                     .assumptions = smt::Exprs(random.below(4)),
                     .claim = atoms[random.below(8)],
                     .budget = 10'000};
      for (smt::Expr& assumed : step.assumptions) stack.push_back(assumed = atoms[random.below(8)]);
      const bool follows = std::ranges::count(stack, step.claim) != 0;
      expected.push_back(follows ? smt::Status::Proved : smt::Status::Model);
      query.series.push_back(std::move(step));
    }
    EXPECT_EQ(statuses_of(z3->solve(smt::decode_query(smt::encode(query)), {})), expected);
  }
}

TEST(Z3, ForgetsAContradictionWithItsBranch) {
  smt::Query query;
  smt::Formulas& f = query.formulas;
  const smt::Expr p = f.constant(smt::kBool, "p");
  const smt::Expr q = f.constant(smt::kBool, "q");
  query.series = {{0, {p, f.negation(p)}, q, 1000}, {1, {}, q, 1000}, {1, {}, p, 1000}};
  const smt::Answer answer = LoneSolver("{use: smt-z3}")->solve(query, {});
  using enum smt::Status;
  ASSERT_THAT(statuses_of(answer), ::testing::ElementsAre(Proved, Model, Proved));
  EXPECT_TRUE(answer.series[0].contradictory);
  EXPECT_FALSE(answer.series[2].contradictory);
}

TEST(Z3, RefusesBadParameters) {
  const auto refusal = [](const std::string& entry) {
    return refusal_of(z3_with("parameters: {" + entry + "}"));
  };
  EXPECT_THAT(refusal("smt.mbqy: true"), AllOf(HasSubstr("solver.yaml:2"), HasSubstr("no such")));
  EXPECT_THAT(refusal("smt.mbqi: 7"), HasSubstr("`7` is no value"));
  EXPECT_THAT(refusal("smt.relevancy: many"), HasSubstr("`many` is no value"));
  EXPECT_THAT(refusal("smt.mbqi: 'true) (assert false'"), HasSubstr("holds only"));
  EXPECT_THAT(refusal("timeout: 100"), HasSubstr("can't be set here"));
  EXPECT_EQ(refusal("smt.qi.eager_threshold: 20.5"), "");
}

TEST(Z3, CountsTheInstancesOfAMatchingLoopAndDampsIt) {
  smt::Query query;
  smt::Formulas& f = query.formulas;
  const smt::FunctionId g = f.add_function({{smt::kInt}, smt::kInt});
  const smt::FunctionId h = f.add_function({{smt::kInt}, smt::kInt});
  const smt::Expr x = f.bound(smt::kInt, 0);
  const smt::Expr g_x = f.apply(g, {x});
  const smt::Expr h_x = f.apply(h, {x});
  const smt::Expr calm = f.forall({x}, f.less(x, h_x), {smt::Exprs{h_x}});
  const smt::Expr loop = f.forall({x}, f.less(g_x, f.apply(g, {g_x})), {smt::Exprs{g_x}});
  const smt::Expr n = f.constant(smt::kInt, "n");
  query.assumptions = {calm, loop};
  query.claim = f.less(f.apply(g, {n}), f.apply(h, {n}));

  LoneSolver z3("{use: smt-z3}");
  const smt::Answer counted = z3->solve(query, {.count_instances = true});
  EXPECT_EQ(counted.status, smt::Status::GaveUp);
  ASSERT_EQ(counted.instances.size(), 2U);
  EXPECT_EQ(counted.instances[0].first, loop);
  EXPECT_GT(counted.instances[0].second, 5U);
  EXPECT_EQ(counted.instances[1].first, calm);
  EXPECT_THAT(z3->solve(query, {}).instances, ::testing::IsEmpty());
}

TEST(Z3, DoesWithoutATriggerThatItCannotUse) {
  smt::Query query;
  smt::Formulas& f = query.formulas;
  const smt::FunctionId p = f.add_function({{smt::kInt}, smt::kBool});
  const smt::Expr x = f.bound(smt::kInt, 0);
  query.claim = f.apply(p, {f.number(1)});
  query.assumptions = {f.forall({x}, f.apply(p, {x}), {smt::Exprs{query.claim}})};
  EXPECT_EQ(LoneSolver("{use: smt-z3}")->solve(query, {}).status, smt::Status::Proved);
}

}  // namespace
}  // namespace b17::testing
