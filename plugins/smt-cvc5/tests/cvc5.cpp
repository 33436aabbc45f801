#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <csignal>
#include <new>
#include <string>

#include "b17/solver_contract.hpp"
#include "child.hpp"

namespace b17::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

INSTANTIATE_TEST_SUITE_P(Cvc5, SolverContract, ::testing::Values("{use: smt-cvc5}"));

TEST(Cvc5, ProvesOnItsLastRungWhatMatchingCannot) {
  smt::Query query;
  smt::Formulas& f = query.formulas;
  const smt::Expr x = f.bound(smt::kInt, 0);
  const smt::FunctionId p = f.add_function({{smt::kInt}, smt::kBool});
  const smt::FunctionId q = f.add_function({{smt::kInt}, smt::kBool});
  const smt::Expr n = f.constant(smt::kInt, "n");
  const smt::Expr p_x = f.apply(p, {x});
  const smt::Expr q_x = f.apply(q, {x});
  // No term q(n) is there to fire either of these.
  const smt::Expr next_q = f.apply(q, {f.add(x, x)});
  query.assumptions = {f.forall({x}, f.disjunction({p_x, f.negation(next_q)})), f.forall({x}, q_x)};
  query.claim = f.apply(p, {n});
  LoneSolver cvc5("{use: smt-cvc5}");
  const auto last = static_cast<std::uint32_t>(cvc5->rungs().size() - 1);
  EXPECT_EQ(cvc5->solve(query, {.rung = last}).status, smt::Status::Proved);
}

TEST(Cvc5, RefusesBadParameters) {
  const auto refusal = [](const std::string& entry) {
    return refusal_of("{use: smt-cvc5, with: {parameters: {" + entry + "}}}");
  };
  EXPECT_THAT(refusal("enum-insts: true"),
              AllOf(HasSubstr("solver.yaml:2"), HasSubstr("enum-insts")));
  EXPECT_THAT(refusal("user-pat: sometimes"), HasSubstr("sometimes"));
  EXPECT_THAT(refusal("tlimit: 100"), HasSubstr("can't be set here"));
  EXPECT_EQ(refusal("cbqi: true"), "");
}

TEST(Cvc5, TurnsTheEndOfAChildIntoAnAnswer) {
  const smt::Answer killed = smt_cvc5::in_child([](cvc5::Solver&) {
    raise(SIGKILL);
    return smt::Answer{.status = smt::Status::Proved};
  });
  EXPECT_EQ(killed.status, smt::Status::Error);
  EXPECT_THAT(killed.detail, HasSubstr("died"));
  EXPECT_EQ(smt_cvc5::in_child([](cvc5::Solver&) -> smt::Answer { _exit(0); }).status,
            smt::Status::Error);
  EXPECT_EQ(smt_cvc5::in_child([](cvc5::Solver&) -> smt::Answer { throw std::bad_alloc(); }).status,
            smt::Status::Stopped);
}

}  // namespace
}  // namespace b17::testing
