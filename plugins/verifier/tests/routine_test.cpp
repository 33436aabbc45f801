// Guessed invariants and measures: a false one is never kept, and a kept one has its goals.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <vector>

#include "b17/errors.hpp"
#include "b17/stages/proving.hpp"
#include "b17/stages/verifier.hpp"
#include "workspace.hpp"

namespace b17::verifier {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

ModulePtr infix_module(std::string_view items) {
  const Target target{make_source("m.babel", "module m purpose \"\";\n" + std::string(items))};
  const Checked checked = check_target(testing::default_pipeline(), target);
  if (!checked.module) throw UsageError(print(checked.diagnostics.front()));
  return checked.module;
}

Verification verify_infix(std::string_view items) {
  return testing::default_pipeline().get<Verifier>().verify(
      infix_module(items), {.solving = {.use_cache = false}, .effort = Effort::Quick});
}

std::vector<std::string> guessed_goals(const Verification& verification, Family family) {
  std::vector<std::string> texts;
  for (const GoalResult& goal : verification.goals) {
    if (goal.site.guess && goal.site.family == family) texts.push_back(goal.site.text);
  }
  return texts;
}

constexpr std::string_view kStrides = R"(
  fn f(n: u8) -> i64 ensures result <= n {
    var i = 0;
    while i < n { i += 2; }
    return i;
  })";

TEST(Routine, AGuessThatHoldsOnlyOnEntryIsDropped) {
  const Verification result = verify_infix(kStrides);
  EXPECT_THAT(testing::codes_of(result.diagnostics), ElementsAre("E-PROOF-POST"));
  EXPECT_THAT(guessed_goals(result, Family::InvKeep), ElementsAre("i_at_start <= i"));
  EXPECT_THAT(guessed_goals(result, Family::InvEntry), ElementsAre("i_at_start <= i"));
}

TEST(Routine, AWrongChoiceLeavesAGoalUnproved) {
  Pipeline& pipeline = testing::default_pipeline();
  const ModulePtr module = infix_module(kStrides);
  const GoalSet goals = pipeline.get<GoalGenerator>().generate(*module, *module->find("f"),
                                                               {.tries_all_guesses = true});
  std::vector<std::string> unproved;
  for (const Goal& goal : goals.goals) {
    const smt::Query query = make_query(goals, goal);
    const auto replies = pipeline.get<Verifier>().ask({{&query, "z3"}}, {.use_cache = false});
    if (replies.front().answer.status != smt::Status::Proved) unproved.push_back(goal.site.text);
  }
  EXPECT_THAT(unproved, Contains("i < n"));
}

TEST(Routine, AnInnerLoopLosesWhatLeantOnAnOuterGuess) {
  const Verification result = verify_infix(R"(
    fn f(n: u8) -> i64 ensures result >= 0 {
      var x = 0;
      var y = 0;
      for _ in 0..n {
        for _ in 0..n { y = x; }
        x = -1;
      }
      return y;
    })");
  EXPECT_THAT(testing::codes_of(result.diagnostics), ElementsAre("E-PROOF-POST"));
  EXPECT_THAT(guessed_goals(result, Family::InvKeep), Not(Contains("0 <= y")));
}

TEST(Routine, ALengthThatACalleeChangesIsNotKept) {
  const Verification result = verify_infix(R"(
    fn clear(v: &mut vec<i64>) { v = []; }
    fn f(v: &mut vec<i64>, n: u8) ensures len(v) == len(old(v)) {
      for _ in 0..n { clear(&mut v); }
    })");
  EXPECT_THAT(testing::codes_of(result.diagnostics), ElementsAre("E-PROOF-POST"));
}

TEST(Routine, AFieldThatACalleeKeepsIsKept) {
  const Verification result = verify_infix(R"(
    data Parser(text: vec<u8>, at: u8);
    fn step(p: &mut Parser) ensures p.text == old(p).text { p.at +%= 1; }
    fn f(p: &mut Parser, n: u8) ensures p.text == old(p).text { for _ in 0..n { p.step(); } })");
  EXPECT_THAT(result.diagnostics, IsEmpty());
}

TEST(Routine, ALaterMeasureIsTakenWhereTheFirstFails) {
  const Verification result = verify_infix(
      "ghost fn up(i: int, n: int) -> int { if i >= n { 0 } else { 1 + up(i + 1, n) } }");
  EXPECT_THAT(result.diagnostics, IsEmpty());
  EXPECT_THAT(guessed_goals(result, Family::Term), ElementsAre("decreases n - i"));
}

TEST(Routine, AGroupFallsByItsInputAndThenByItsCalls) {
  for (const char* items : {
           R"(fn odd(n: u8) -> bool { return !even(n); }
              fn even(n: u8) -> bool { return n == 0 || odd(n - 1); })",
           R"(fn atom(t: &[u8], at: i64) requires 0 <= at <= len(t) {
                if at < len(t) { sum(t, at + 1); }
              }
              fn sum(t: &[u8], at: i64) requires 0 <= at <= len(t) { atom(t, at); })",
           R"(data Parser(text: vec<u8>, at: i64);
              fn atom(p: &mut Parser) { if p.at >= len(p.text) { return; } p.at += 1; p.sum(); }
              fn sum(p: &mut Parser) { p.atom(); })",
       }) {
    EXPECT_THAT(verify_infix(items).diagnostics, IsEmpty()) << items;
  }
}

TEST(Routine, AConditionMayCountByAFunction) {
  const Verification result = verify_infix(R"(
    fn size<T>(v: &vec<T>) -> i64 ensures result == len(v) { return len(v); }
    fn drain<T>(v: &mut vec<T>) -> vec<T> {
      var out = [];
      while v.size() > 0 { out.push(v.pop()); }
      return out;
    })");
  EXPECT_THAT(result.diagnostics, IsEmpty());
  EXPECT_THAT(guessed_goals(result, Family::Term), ElementsAre("decreases size(v)"));
}

TEST(Routine, ANumberHasNoMoreDigitsThanBits) {
  const auto counting_to = [](std::string_view most) {
    return verify_infix("fn f(n: u16) -> u8 ensures result <= " + std::string(most) + R"( {
      var x = n;
      var digits = 0;
      while x != 0 { x /= 2; digits += 1; }
      return digits;
    })");
  };
  EXPECT_THAT(counting_to("16").diagnostics, IsEmpty());
  EXPECT_THAT(testing::codes_of(counting_to("15").diagnostics), ElementsAre("E-PROOF-POST"));
}

TEST(Routine, RowsKeepTheirLengthsBesideAWrittenQuantifier) {
  const Verification result = verify_infix(R"(
    fn f(n: u8, m: u8) {
      var t = [[0; m as i64 + 1]; n as i64 + 1];
      for i in 0..n invariant forall x in 0..=n, y in 0..=m :: 0 <= t[x][y] <= x {
        for j in 0..m invariant forall x in 0..=n, y in 0..=m :: 0 <= t[x][y] <= x {
          t[i + 1][j + 1] = t[i][j] + 1;
        }
      }
    })");
  EXPECT_THAT(result.diagnostics, IsEmpty());
}

TEST(Routine, WhatNeverEndsHasNoMeasure) {
  for (const char* items : {
           "fn f(n: u8) { var i = 0; while i < n { i = i * 1; } }",
           "ghost fn f(a: int, b: int) -> int { if a < b { f(b, a) } else { f(b, a) + 1 } }",
           "fn f(n: u8) { g(n); } fn g(n: u8) { h(n); } fn h(n: u8) { if n > 0 { f(n); } }",
           "fn f(t: &[u8], i: i64) requires i <= len(t) { if i < len(t) { g(t, i + 0); } } "
           "fn g(t: &[u8], i: i64) requires i <= len(t) { f(t, i); }",
           "fn one(n: u8) -> u8 { return 1; } fn f() { var n = 9; while one(n) > 0 { n /= 2; } }",
           "lemma l(a: int, b: int) ensures false { if a > 0 { l(a - 1, b + 1); } "
           "else { l(a + 1, b - 1); } }",
       }) {
    const Verification result = verify_infix(items);
    ASSERT_THAT(testing::codes_of(result.diagnostics), Contains("E-PROOF-TERM")) << items;
    EXPECT_THAT(result.diagnostics.front().help, HasSubstr("measure")) << items;
  }
}

TEST(Routine, ACounterexampleIsInTheAuthorsSpelling) {
  const Verification result = verify_infix(
      "fn f(x: option<u8>) -> u8 ensures result < 9 { return match x { some(n) => n, none => 0 }; "
      "}");
  ASSERT_THAT(testing::codes_of(result.diagnostics), ElementsAre("E-PROOF-POST"));
  EXPECT_THAT(print(result.diagnostics.front()),
              ::testing::AllOf(HasSubstr("goal: result < 9"), HasSubstr("x = some(9)")));
}

}  // namespace
}  // namespace b17::verifier
