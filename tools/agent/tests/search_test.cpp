// `agent search` in infix: by contract and by words, in the module, its project and std.
#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "workspace.hpp"

namespace b17::agent {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

class InfixSearch : public Workspace {
 protected:
  InfixSearch() {
    write_infix("m.babel", R"(use std.math as maths;
data Coin { Heads, Tails }
ghost fn lucky(c: Coin) -> bool { c == Heads }
fn toss(seed: u8, cheat: bool) -> Coin ensures cheat ==> lucky(result) { return Heads; }
pub data Dice(pips: u8);
// Throws a loaded cube.
pub fn roll() -> Dice { return Dice(6); })");
  }

  json::value found(std::string query, std::string file = "m.babel") const {
    return ask({"search", std::move(file), std::move(query)}).at("candidates");
  }
  // `CALL USE` for each candidate that guarantees it.
  std::vector<std::string> successes(std::string query, std::string file = "m.babel") const {
    std::vector<std::string> calls;
    const json::value candidates = found(std::move(query), std::move(file));
    for (const json::value& each : candidates.as_array()) {
      if (!each.at("guarantees").as_bool()) continue;
      const bool needs_use = each.as_object().contains("use");
      calls.push_back(text_at(each, "/call") + (needs_use ? " " + text_at(each, "/use") : ""));
    }
    return calls;
  }
};

TEST_F(InfixSearch, ReordersArgumentsAndTellsTheQuerysFunctionsFromTheModules) {
  EXPECT_THAT(
      successes("pub spec toss(on: bool, n: u8) -> Coin requires on ensures lucky(result);"),
      ElementsAre("toss(n, on)"));
  write_text("q.babel", R"(module q purpose "Its own idea of luck.";
pub data Coin { Heads, Tails }
ghost fn lucky(c: Coin) -> bool { c == Tails }
fn q(n: u8, on: bool) -> Coin requires on ensures lucky(result) { return Tails; })");
  EXPECT_EQ(one_line_json(found("q.babel")),
            R"-([{"name":"toss","guarantees":false,"why":"POST","call":"toss(n, on)"}])-");
}

TEST_F(InfixSearch, FindsAGenericItemOfStdAndSaysWhatToUse) {
  EXPECT_THAT(successes("spec q(v: &mut vec<i64>) ensures sorted(v), len(v) == len(old(v));"),
              Contains("sort.sort(&mut v) use std.sort;"));
  EXPECT_THAT(successes("spec q(x: i64) -> i64 requires -9 < x < 0 ensures result == -x;"),
              ElementsAre("maths.abs(x)"));
}

TEST_F(InfixSearch, FindsALemmaUnlessNoneIsNeeded) {
  EXPECT_THAT(successes("lemma q(a: seq<int>, b: seq<int>)"
                        " ensures maths.sum(b) == maths.sum(a ++ b) - maths.sum(a) {}"),
              Contains("maths.sum_concat(a, b)"));
  const json::value plain = ask({"search", "m.babel", "lemma q(a: int) ensures a < a + 1 {}"});
  EXPECT_THAT(plain.at("candidates").as_array(), IsEmpty());
  EXPECT_THAT(text_at(plain, "/note"), HasSubstr("no lemma"));
}

TEST_F(InfixSearch, SeesOnlyThePublicItemsOfAProject) {
  write_text(
      "b17.yaml",
      "modules:\n  - {name: m, file: m.babel}\n  - {name: top, file: top.babel, uses: [m]}\n");
  write_infix("m.babel",
              "pub fn shown(a: bool) -> bool { return a; } fn kept(a: bool) -> bool { return a; }");
  write_text("top.babel", "module top purpose \"\"; use m;");
  EXPECT_THAT(successes("spec q(a: bool) -> bool;", "top.babel"), ElementsAre("m.shown(a)"));
  EXPECT_THAT(successes("spec q(a: bool) -> bool;", "."), ElementsAre("m.shown(a) use m;"));
  EXPECT_EQ(text_at(found("shown", "top.babel"), "/0/name"), "m.shown");
}

TEST_F(InfixSearch, LeavesTheModulesOwnNamesAsTheyResolved) {
  write_text(
      "b17.yaml",
      "modules:\n  - {name: m, file: m.babel}\n  - {name: top, file: top.babel, uses: [m]}\n");
  // std.text has a `starts_with` too, and `roll` is seen with no qualifier.
  write_text("top.babel", R"(module top purpose ""; use std.vec;
fn f(a: &[u8]) -> bool { return a.starts_with("a") && roll().pips > 3; })");
  EXPECT_THAT(successes("spec q() -> Dice;", "top.babel"), ElementsAre("roll()"));
}

TEST_F(InfixSearch, MatchesWordsEvenFromAModuleThatDoesNotParse) {
  EXPECT_EQ(
      one_line_json(found("throwing cubes")),
      R"([{"name":"roll","comment":"Throws a loaded cube.","contract":"fn roll() -> Dice"}])");
  EXPECT_EQ(text_at(found("gcd"), "/0/name"), "maths.gcd");
  write_infix("m.babel", "fn half(");
  const json::value best = found("binary search").at(0);
  EXPECT_EQ(text_at(best, "/name") + " " + text_at(best, "/use"),
            "sort.binary_search use std.sort;");
  EXPECT_EQ(text_at(found("flush"), "/0/assumed"), "true");
}

TEST_F(InfixSearch, NamesWhatIsWrongWithAQuery) {
  const auto error = [&](std::string query) {
    return text_at(ask({"search", "m.babel", std::move(query)}, 2), "/error");
  };
  EXPECT_THAT(error("\n\nspec q(n: u8)\n  requires m > 0;"), HasSubstr("@4:12: there is no"));
  EXPECT_THAT(error("spec a(); spec b();"), HasSubstr("2 contracts"));
  EXPECT_THAT(error("spec a(;"), HasSubstr("does not parse"));
  EXPECT_THAT(error("lost.babel"), HasSubstr("cannot read lost.babel"));
  EXPECT_THAT(error(" "), HasSubstr("words"));
}

}  // namespace
}  // namespace b17::agent
