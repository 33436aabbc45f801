// The workbench on what B17-2 adds.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "b17/infix.hpp"
#include "english/english.hpp"
#include "english/phrases.hpp"
#include "run.hpp"

namespace b17::spec {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

std::string told(std::string_view items, std::vector<std::string> words) {
  words.insert(words.begin() + 1, {"-", "--format", "text", "--no-cache"});
  return run_spec(std::move(words), testing::infix_text(items)).text;
}

TEST(InfixEnglish, SaysEachNewForm) {
  const std::vector<std::pair<std::string, std::string>> sayings = {
      {"a +% b == 0", "(a + b) wrapped to an 8-bit unsigned integer equals 0"},
      {"a & b == a ^ 1", "the bitwise AND of a with b equals the bitwise XOR of a with 1"},
      {"a >> 1 > 0", "a shifted right by 1 is greater than 0"},
      {"a << b == 0", "(a shifted left by b) wrapped to an 8-bit unsigned integer equals 0"},
      {"a as i8 < i8.max", "a taken unchanged as an 8-bit integer is less than 127"},
      {"s[1..a] == \"hi\"",
       "the elements of s from position 1 up to but not including position a equals the bytes of "
       "\"hi\""},
      {"s[a := b] != [a; 2]",
       "s with the element at position a set to b differs from the list of 2 copies of a"},
      {"a in s <==> hash(s) == 0", "s contains a exactly when the hash of s equals 0"},
      {"a > 0 ==> (b > 0 <==> a in s)",
       "if a is greater than 0, then (b is greater than 0 exactly when s contains a)"},
      {"match (some(a), b) { (some(0), _) => true, _ => false }",
       "when the tuple (some(a), b) is the tuple (some(0), _), true; when it is anything else, "
       "false"},
  };
  for (const auto& [clause, words] : sayings) {
    const ModulePtr module = testing::load_infix(
        fmt::format("lemma l(a: u8, b: u8, s: seq<u8>) ensures {} {{}}", clause));
    EXPECT_EQ(Phrases(*module).statement(module->find("l")->postconditions[0]), words);
  }
}

TEST(InfixEnglish, SaysBorrowsBoundsPanicsAndAppliedSpecs) {
  const ModulePtr module = testing::load_infix(R"(
    const MOST: i64 = 9;
    spec size(n: i64) -> i64 requires n >= 0 ensures result >= n;
    spec f<T: Ord + Copy>(v: &mut [T]) ensures v <= old(v), size(len(v)) < MOST
      panics len(v) == 0 effects panic, diverge;)");
  EXPECT_THAT(in_english(*module, *module->find("f")),
              AllOf(HasSubstr("It works for any type T whose values can be copied and ordered."),
                    HasSubstr("It may change v in place, but not its length."),
                    HasSubstr("- the final v is at most the initial v."),
                    HasSubstr("only where, on entry:\n  - the length of v equals 0."),
                    HasSubstr("It may run forever."), HasSubstr("- MOST is: 9."),
                    HasSubstr("it is promised only that:\n    - result is at least n."),
                    HasSubstr("ordered by structure")));
}

TEST(InfixVacuity, FindsThatABorrowMayBeLeftAlone) {
  EXPECT_THAT(
      told("spec f<T>(v: &mut [T]) ensures multiset(v) == multiset(old(v)), len(v) == len(old(v));",
           {"vacuity"}),
      AllOf(HasSubstr("forbids final v = ["),
            HasSubstr("len(v) == len(old(v))\n    FINDING: forbids nothing"),
            HasSubstr("FINDING: a def that just returns final v = v meets it")));
}

TEST(InfixVacuity, ClaimsNothingThatHoldsOnlyOfI64OrOfAnUnmetContract) {
  EXPECT_THAT(told("spec f<T>(a: T) requires forall b: T :: a == b;", {"vacuity"}),
              Not(HasSubstr("FINDING")));
  EXPECT_THAT(told("spec g(n: u8) -> u8 ensures result > 300; spec f(n: u8) requires g(n) == 1;",
                   {"witness", "f"}),
              Not(HasSubstr("FINDING")));
}

TEST(InfixWitness, AllowsAPanicOnlyWhereTheSpecDoes) {
  const auto with = [](std::string_view condition) {
    return fmt::format(R"(pub fn f(n: u8) -> u8 ensures result == n - 1 panics {} effects panic {{
                            if n == 0 {{ panic("no"); }} return n - 1; }})",
                       condition);
  };
  EXPECT_THAT(told(with("n == 0"), {"witness", "f"}),
              AllOf(HasSubstr("allows panic \"no\""), Not(HasSubstr("FINDING"))));
  EXPECT_THAT(told(with("n == 1"), {"witness", "f"}), HasSubstr("FINDING: the def ends in panic"));
  EXPECT_THAT(told(with("n == 0"), {"vacuity"}), Not(HasSubstr("always panics")));
  EXPECT_THAT(told(with("n < 256"), {"vacuity"}), HasSubstr("always panics"));
}

TEST(InfixEnglish, SaysWhatTheHostAndStdKeepToThemselves) {
  const ModulePtr module = testing::load_infix(R"(use std.io; use std.map;
    pub extern spec save(w: &mut io.Writer, m: &map.Map<u8, u8>) requires io.unwritten(w), map.valid(m);)");
  EXPECT_THAT(in_english(*module, *module->find("save")),
              AllOf(HasSubstr("all this is assumed, and not proved"),
                    HasSubstr("what is inside io.Writer values is known only to the host"),
                    HasSubstr("the length of io.written(w) equals 0"),
                    HasSubstr("is a truth value that std.map defines"), Not(HasSubstr("Entry"))));
}

TEST(InfixWitness, ProvesClaimsAboutAnotherModulesType) {
  EXPECT_THAT(told("use std.io as system; spec f(e: system.Error) -> u8 ensures result == e.code;",
                   {"witness", "f"}),
              HasSubstr("FINDING: no result meets the spec"));
}

TEST(InfixOutside, IsJudgedByProofAloneAndNeverTouched) {
  const TemporaryFolder folder;
  const std::string items = fmt::format(R"(use std.io;
    pub fn put(w: &mut io.Writer, n: u8) ensures n < 256 effects io {{}}
    pub fn mark(n: u8) -> u8 ensures result == n effects io {{ let _ = io.create("{}"); return n; }})",
                                        folder / "made");
  EXPECT_THAT(told(items, {"vacuity"}), HasSubstr("n < 256\n    FINDING: forbids nothing"));
  EXPECT_THAT(told(items, {"witness", "put"}), Not(HasSubstr("allows")));
  EXPECT_THAT(told(items, {"witness", "mark"}), HasSubstr("allows result = 0"));
  EXPECT_FALSE(std::filesystem::exists(folder / "made"));
}

TEST(InfixMutants, AreShownInInfix) {
  EXPECT_THAT(told("pub fn f(n: &mut u8) requires n < 9 ensures n > old(n) { n = n + 1; }",
                   {"mutants", "f"}),
              AllOf(HasSubstr("FINDING: lets through, line 2: 1 -> 2"),
                    HasSubstr("for n = 0, the def gives `ok 1` and the mutant `ok 2`")));
}

}  // namespace
}  // namespace b17::spec
