// `agent cost`, and what `agent check` says and offers about steps.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <string>
#include <string_view>

#include "cost/polynomial.hpp"
#include "workspace.hpp"

namespace b17::agent {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

TEST(Polynomial, SumsOverAnIndexAndWritesFractionsLast) {
  const cost::Node i = build::variable("i");
  const cost::Polynomial n = cost::Polynomial::atom(build::variable("n"));
  const cost::Polynomial index = cost::Polynomial::atom(i);
  EXPECT_EQ(print(index.summed(i, n).value().term()), "(/ (+ (* n n) n) 2)");
  EXPECT_EQ((index * index + 1).summed(i, 4), cost::Polynomial(34));
  EXPECT_FALSE((index * index * index * index).summed(i, n));
}

class Cost : public Workspace {
 protected:
  // The bound for `f`, once its edits have been applied and the module has been proved.
  std::string proved_bound(std::string_view items) const {
    write_infix("m.babel", items);
    const json::value answer = ask({"cost", "m.babel", "f"});
    ask({"edit", "m.babel"}, 0, one_line_json(answer.at("edits")));
    const ProcessResult checked = agent({"check", "m.babel"});
    EXPECT_EQ(checked.exit_code, 0) << checked.out << read("m.babel");
    EXPECT_THAT(read("m.babel"), HasSubstr("cost "));
    return text_at(answer, "/bound");
  }
  std::string reason(std::string_view items) const {
    write_infix("m.babel", items);
    const json::value answer = ask({"cost", "m.babel", "f"}, 1);
    EXPECT_TRUE(answer.at("bound").is_null());
    return text_at(answer, "/reason");
  }
  // The module once the repair of its one diagnostic has been applied, and has made it verify.
  std::string repaired(std::string_view items) const {
    write_infix("m.babel", items);
    const json::value found = ask({"check", "--effort", "quick", "m.babel"}, 1);
    ask({"edit", "m.babel"}, 0, one_line_json(found.at(0).at("repairs")));
    EXPECT_EQ(agent({"check", "m.babel"}).exit_code, 0);
    return read("m.babel");
  }
};

constexpr std::string_view kSearch = R"(
  var lo = 0;
  var hi = len(v);
  while lo < hi {
    let mid = lo + (hi - lo) / 2;
    if v[mid] < key { lo = mid + 1; } else { hi = mid; }
  }
  return lo;)";

constexpr std::string_view kStack = R"(
  var stack: vec<i64> = [];
  for x in v {
    while len(stack) > 0 && stack[len(stack) - 1] < x { let _ = stack.pop(); }
    stack.push(x);
  })";

TEST_F(Cost, IsProposedForSingleLoops) {
  EXPECT_EQ(proved_bound("fn f() { let w = [1, 2, 3]; }"), "3");
  EXPECT_EQ(proved_bound("fn f(n: i64) { var i = 0; while i < n { i += 1; } }"),
            "if n > 0 { n } else { 0 }");
  EXPECT_EQ(proved_bound("fn f(n: u8) { var i = 0; while i < n { i += 3; } }"), "(n + 2) / 3");
  EXPECT_EQ(
      proved_bound(
          "pub spec f(v: &mut vec<u8>) cost 99;\n"
          "def f { while true decreases len(v) { if len(v) == 0 { break; } let _ = v.pop(); } }"),
      "len(old(v)) + 1");
}

TEST_F(Cost, IsProposedForNestedLoops) {
  EXPECT_EQ(
      proved_bound(
          "fn f(a: &[u8], b: &[u8]) { for x in a { var j = 0; while j < len(b) { j += 1; } } }"),
      "len(a) * len(b) + len(a)");
  EXPECT_EQ(proved_bound("fn f(n: u32) { for i in 0..n { var j = i; while j > 0 { j -= 1; } } }"),
            "(n * n + n) / 2");
  EXPECT_EQ(proved_bound("fn f(rows: &[vec<u8>]) { for row in rows { for x in row {} } }"),
            "size(rows) - 1");
}

TEST_F(Cost, IsLinearWhereLoopsShareTheirWork) {
  EXPECT_EQ(proved_bound(fmt::format("fn f(v: &[i64]) {{ {} }}", kStack)), "2 * len(v)");
  EXPECT_EQ(proved_bound(R"(fn f(a: &[u8], b: &[u8]) {
    var i = 0;
    var j = 0;
    while i < len(a) && j < len(b) { if a[i] < b[j] { i += 1; } else { j += 1; } }
    while i < len(a) { i += 1; }
    while j < len(b) { j += 1; }
  })"),
            "len(a) + len(b)");
}

TEST_F(Cost, IsProposedForCalleesTooAndForRecursion) {
  EXPECT_EQ(
      proved_bound(fmt::format("fn search(v: &[i64], key: i64) -> i64 {{ {} }}\n"
                               "fn f(v: &[i64]) {{ for x in v {{ let at = search(v, x); }} }}",
                               kSearch)),
      "len(v) * bit_length(len(v)) + 2 * len(v)");
  EXPECT_EQ(proved_bound("fn f(n: u64) -> u64 { return if n == 0 { 0 } else { f(n / 2) +% 1 }; }"),
            "bit_length(n)");
}

TEST_F(Cost, KeepsAProvedBoundThatItCannotBetter) {
  write_infix("m.babel",
              "fn f(v: &[u8]) -> i64 cost result { for i, x in v { if x == 0 { return i + 1; } } "
              "return len(v); }");
  const json::value answer = ask({"cost", "m.babel", "f"});
  EXPECT_EQ(text_at(answer, "/bound") + text_at(answer, "/edits"), "result[]");
}

TEST_F(Cost, HoldsAnAmortisedCalleesPotentialInReserve) {
  EXPECT_EQ(proved_bound(R"(
    fn clear(s: &mut vec<u8>) ensures len(s) == 0 cost len(old(s)) - len(s) {
      while len(s) > 0 invariant steps + len(s) <= len(old(s)) { let _ = s.pop(); }
    }
    fn f(v: &[u8]) { var s = []; for i, x in v invariant len(s) <= i { if x == 0 { clear(&mut s); } s.push(x); } })"),
            "3 * len(v)");
}

TEST_F(Cost, IsNotProposedWithoutAProof) {
  EXPECT_THAT(reason("fn f(v: &[i64]) { for x in v { for k in 0..x {} } }"),
              HasSubstr("depend on `v[i]`"));
  EXPECT_THAT(reason("fn f(n: u8) { if n > 1 { f(n - 1); f(n - 2); } }"),
              HasSubstr("could not be proved"));
  EXPECT_THAT(reason("spec g(); fn f() { g(); }"), HasSubstr("`g`"));
  // Each of these would prove a bound from a falsehood.
  EXPECT_THAT(reason("fn f(n: u8) { assert n == 0; for i in 0..n {} }"),
              HasSubstr("the ASSERT goal"));
  EXPECT_THAT(reason("fn g(n: u8) cost 0 { for i in 0..n {} } fn f() { g(9); }"),
              HasSubstr("in `g`"));
}

TEST_F(Cost, AMissingInvariantIsRepaired) {
  EXPECT_THAT(
      repaired(fmt::format("fn f(v: &[i64], key: i64) -> i64 cost 2 * bit_length(len(v)) {{ {} }}",
                           kSearch)),
      HasSubstr("invariant steps + bit_length(hi - lo) <= bit_length(len(v))"));
  EXPECT_THAT(repaired(fmt::format("fn f(v: &[i64]) cost 3 * len(v) {{ {} }}", kStack)),
              AllOf(HasSubstr("for i, x in v"), HasSubstr("steps + len(stack) <= 2 * i")));
  EXPECT_THAT(repaired(R"(fn f(n: u8, m: u8) cost n * (m + 1) {
    var i = 0;
    while i < n invariant steps <= i * (m + 1) {
      var j = 0;
      while j < m { j += 1; }
      i += 1;
    }
  })"),
              HasSubstr("while j < m invariant steps <="));
}

TEST_F(Cost, AWrongBoundShowsItsCountAndGetsNoRepair) {
  write_infix("m.babel", "fn f(n: u8) cost 4 { var i = 0; while i < n { i += 1; } }");
  const json::value found = ask({"check", "m.babel"}, 1).at(0);
  EXPECT_EQ(text_at(found, "/steps") + " " + text_at(found, "/bound"), "5 4");
  EXPECT_EQ(text_at(found, "/repairs"), "[]");
  EXPECT_THAT(agent({"check", "--format", "compact", "m.babel"}).out,
              HasSubstr(" input: n=5\n takes 5 steps, and the bound is 4\n"));
  const json::value run = ask({"simulate", "--steps", "m.babel", "f", "3"});
  EXPECT_EQ(text_at(run, "/steps") + " " + text_at(run, "/bound"), "3 4");
}

}  // namespace
}  // namespace b17::agent
