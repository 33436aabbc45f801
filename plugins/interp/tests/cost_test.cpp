// The count that a `cost` clause bounds, with each expected number worked out from the language.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <vector>

#include "b17/infix.hpp"
#include "b17/testing.hpp"
#include "interpreter.hpp"

namespace b17::interp {
namespace {

constexpr std::string_view kHelpers = R"(
data Pair(a: i64, b: i64);
data List { Nil, Cons(head: i64, tail: List) }
const TABLE: vec<i64> = [i for i in 0..5];
pure fn twice(x: i64) -> i64 { x +% x }
fn spin(n: i64) -> i64 requires n >= 0 cost 10 * n { for _ in 0..n {} return n; }
fn relay(n: i64) -> i64 requires n >= 0 { return spin(n); }
fn drain(v: &mut vec<i64>) cost 2 * (len(old(v)) - len(v)) { while len(v) > 1 { let _ = v.pop(); } }
fn fail(n: i64) effects panic { for _ in 0..n {} panic("no"); }
fn same<T: Eq>(x: &T, y: &T) -> bool { return x == y; }
fn same_copy<T: Eq + Copy>(x: T, y: T) -> bool { return x == y; }
)";

// Of `f`, on `v = [1, 2, 3]` and `rows = [[1], [2, 3]]`, whose sizes are 4 and 6.
Trace run(std::string_view clauses, std::string_view body, const RunOptions& options) {
  const ModulePtr module = testing::load_infix(
      fmt::format("{} fn f(v: &[i64], rows: &[vec<i64>]) -> option<i64> {} {{ {} return none; }}",
                  kHelpers, clauses, body));
  const auto list = [](const std::vector<std::int64_t>& numbers) {
    Values elements;
    for (const std::int64_t number : numbers) elements.push_back(Value::integer(number));
    return Value::sequence(elements);
  };
  return Interpreter(testing::default_pipeline(), module, std::size_t{64} << 20U)
      .run(*module->find("f"), {list({1, 2, 3}), Value::sequence({list({1}), list({2, 3})})},
           options);
}

std::string count(std::string_view body) {
  const Trace plain = run("", body, {.count_cost = true});
  const Trace checked = run("", body, {.check = true, .count_cost = true});
  EXPECT_EQ(plain.outcome, checked.outcome) << outcome_line(checked);
  EXPECT_EQ(plain.cost, checked.cost) << body;
  return plain.cost ? plain.cost->str() : "none";
}

std::string check(std::string_view clauses, std::string_view body) {
  const Trace trace = run(clauses, body, {.check = true});
  EXPECT_TRUE(trace.unchecked.empty());
  if (trace.outcome != Outcome::Contract) return std::string(outcome_name(trace.outcome));
  return fmt::format("{}: {}", family_name(trace.failure.family), trace.detail);
}

TEST(Count, APassAndACallCostOne) {
  EXPECT_EQ(count("for x in v { for j in 0..x { if j == 1 { break; } } }"), "8");
  EXPECT_EQ(count("var i = 0; while twice(i) < 4 { i += 1; }"), "5");
  EXPECT_EQ(count("let n = relay(4);"), "6");
  EXPECT_EQ(count("fail(3);"), "4");
  EXPECT_EQ(count("let p = Pair(1, 2); let q = some(p); var w = []; w.push(1); let x = w.pop();"),
            "0");
}

TEST(Count, OnlyWhatMovesOrIsASliceCostsItsSize) {
  EXPECT_EQ(count("let w = clone(rows);"), "6");
  EXPECT_EQ(count("let h = hash(v[1..]);"), "3");
  EXPECT_EQ(count("let b = rows[1] < v;"), "3");
  EXPECT_EQ(count("let b = 1 in v;"), "4");
  EXPECT_EQ(count("let h = hash(Cons(1, Cons(2, Nil)));"), "5");
  EXPECT_EQ(count("let p = Pair(1, 2); let b = clone(p) == p; let h = hash(some((p, 1)));"), "0");
  EXPECT_EQ(count("let b = same(Pair(1, 2), Pair(1, 2));"), "4");
  EXPECT_EQ(count("let b = same_copy(Pair(1, 2), Pair(1, 2));"), "1");
  EXPECT_EQ(count("let b = len(v) == 0 && 1 in v;"), "0");
}

TEST(Count, AVectorCostsItsLength) {
  EXPECT_EQ(count("let w = [7, 8];"), "2");
  EXPECT_EQ(count("let w = [0; 9];"), "9");
  EXPECT_EQ(count("let w = [[1, 2]; 5];"), "22");
  EXPECT_EQ(count("let w = [twice(i) for i in 2..=5];"), "8");
  EXPECT_EQ(count("var w = [1, 2, 3]; w.reserve(100);"), "6");
  EXPECT_EQ(count(R"(let n = TABLE[1] + len("abc");)"), "0");
  EXPECT_EQ(count(R"(let t = TABLE; let s = "abc";)"), "10");
}

TEST(Count, GhostCodeIsFree) {
  EXPECT_EQ(count("assert spin(5) == spin(5) && twice(1) == 2; ghost let w = [0; 9] ++ [1, 2];"
                  "ghost if v == v { for i in 0..3 {} } assert true by { for i in 0..3 {} }"),
            "0");
}

TEST(CostClause, IsTestedAtEveryExit) {
  const std::string loop = "for x in v {}";
  const std::string broken = "COST: takes 3 steps, and the bound is 2";
  EXPECT_EQ(check("cost len(v)", loop), "ok");
  EXPECT_EQ(check("cost bit_length(len(v))", loop), broken);
  EXPECT_EQ(check("cost 2", loop + "let o: option<i64> = none; let x = o?;"), broken);
  EXPECT_EQ(check("cost 2", loop + R"(if v[0] == 1 { panic("no"); })"), broken);
  EXPECT_EQ(check("cost 2", "fail(2);"), broken);
  EXPECT_EQ(check("cost 3", "fail(2);"), "panic");
  EXPECT_EQ(check("cost if result is none { 2 } else { 9 }", loop), broken);
}

TEST(CostClause, GoesByWhatACalleeReallyTookButStepsByItsBound) {
  EXPECT_EQ(check("cost 5", "let n = spin(4); assert steps == 41;"), "ok");
  EXPECT_EQ(check("cost 6", "let n = relay(4); assert steps == 42;"), "ok");
  EXPECT_EQ(check("", "var w = clone(v); drain(&mut w); assert steps == 4 + 1 + 4;"), "ok");
  EXPECT_EQ(check("", "for i, x in v invariant steps == i { assert steps == i + 1; }"), "ok");
  EXPECT_EQ(check("", "for x in v {} assert steps == 2;"), "ASSERT: steps == 2 is false");
}

TEST(GhostCounts, HaveTheirDefinedValues) {
  EXPECT_EQ(check("",
                  "assert size(rows) == 6 && size(1) == 1 && size(some((1, true))) == 4;"
                  "assert bit_length(-5) == 0 && bit_length(0) == 0 && bit_length(8) == 4;"
                  "assert bit_length(u64.max + 1) == 65;"),
            "ok");
}

TEST(RunCommand, StepsPrintsTheCountBeforeTheOutcome) {
  const std::string module = fmt::format("module m purpose \"Counts.\"; {}", kHelpers);
  EXPECT_EQ(testing::run_b17c({"run", "--steps", "-", "relay", "7"}, module).out,
            "steps 8\nok 7\n");
  EXPECT_EQ(testing::run_b17c({"run", "--steps", "-", "fail", "2"}, module).out,
            "steps 2\npanic \"no\"\n");
}

TEST(Count, ComesWithTheBoundOnlyOnRequest) {
  const Trace counted = run("cost size(rows)", "for x in v {}", {.count_cost = true});
  EXPECT_EQ(counted.cost, Integer(3));
  EXPECT_EQ(counted.cost_bound, Integer(6));
  EXPECT_FALSE(run("cost size(rows)", "for x in v {}", {.check = true}).cost);
}

}  // namespace
}  // namespace b17::interp
