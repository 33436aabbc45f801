// `verify` on B17-2: externs, std, dotted names, the cache and levels.
#include "b17/infix.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <regex>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "b17/support/digest.hpp"
#include "workspace.hpp"

namespace b17::verifier {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class Infix : public ::testing::Test {
 protected:
  // With the items as `test.babel`.
  ProcessResult verify(std::string_view items, std::vector<std::string> flags = {}) const {
    space.write("test.babel", testing::infix_text(items));
    flags.insert(flags.begin(), {"verify", "test.babel"});
    return space.run(std::move(flags));
  }

  void add_module(std::string_view items) const {
    space.write("util.babel", fmt::format("module util purpose \"\";\n{}\n", items));
    space.write("b17.yaml",
                "modules: [{name: util, file: util.babel}, {name: test, file: test.babel}]");
  }

  Workspace space{""};
};

TEST_F(Infix, ASearchIsToldTheInvariantThatProvesIt) {
  // The invariant goes at the `@`.
  for (const std::string search : {
           R"(fn f(a: &[i64], key: i64) -> bool ensures result == (key in a) {
                for i, x in a @ { if x == key { return true; } } return false; })",
           R"(fn f(a: &[i64], k: i64) -> bool ensures result ==> forall x in a :: x < k {
                var i = 0; while i < len(a) @ { if a[i] >= k { return false; } i += 1; }
                return true; })",
           R"(fn f(a: &[i64]) -> i64 ensures forall k in 1..result :: k < len(a) && a[k] != 0 {
                for i in 1..len(a) @ { if a[i] == 0 { return i; } } return 0; })",
           R"(fn f(a: &[u8]) -> bool ensures !result ==> !(7 in a) {
                var found = false;
                for i in 0..len(a) invariant !found @ { if a[i] == 7 { found = true; break; } }
                return found; })",
           R"(fn f(a: &[i64]) -> bool
                ensures result ==> forall i in 0..len(a), j in 0..i :: a[i] != a[j] {
                for i in 0..len(a) invariant forall p in 0..i, q in 0..p :: a[p] != a[q] {
                  for j in 0..i @ { if a[i] == a[j] { return false; } } }
                return true; })"}) {
    const auto with = [&](const std::string& invariant) {
      return verify(std::string(search).replace(search.find('@'), 1, invariant),
                    {"--effort", "quick"});
    };
    const std::string advice = with("").out;
    std::smatch found;
    ASSERT_TRUE(std::regex_search(advice, found, std::regex("try `(.*)`"))) << search << advice;
    EXPECT_EQ(with(found[1]).exit_code, 0) << search << advice;
  }
}

TEST_F(Infix, ASearchIsToldNoInvariantThatCannotBeWritten) {
  const auto advice_on = [&](std::string_view loop) {
    return verify(fmt::format(R"(fn f(a: &[u8]) -> bool ensures result == (0 in a) {{
                                   {} return false; }})",
                              loop),
                  {"--effort", "quick"})
        .out;
  };
  EXPECT_THAT(advice_on("for i in 0..len(a) { let x = a[i]; if x == 0 { return true; } }"),
              HasSubstr("say in an invariant what its earlier passes have ruled out"));
  EXPECT_THAT(advice_on("for x in a { if x == 0 { return true; } }"),
              HasSubstr("and name the loop's index `i`"));
}

TEST_F(Infix, NoLemmaIsAskedForAboutAnotherModulesPrivateFunction) {
  const ProcessResult result = verify(R"(use std.map;
    fn f(keys: &[u8]) effects alloc {
      var m: map.Map<u8, u8> = map.new();
      for key in keys invariant m.len() <= 300 { m.insert(key, 0); } })",
                                      {"--effort", "quick"});
  EXPECT_THAT(result.out, HasSubstr("goal: map.valid(m)"));
  EXPECT_THAT(result.out, Not(HasSubstr("recursive")));
}

TEST_F(Infix, PythonsHabitsInAContractAreNamed) {
  const auto advice_on = [&](std::string_view clause) {
    return verify(fmt::format("fn f(n: u8, s: &[u8]) -> u8 {}\n {{ return 0; }}", clause)).out;
  };
  for (const char* clause : {"ensures result <= n // 2", "ensures result <= (n + 1) // n\r",
                             "ensures result <= 3 * len(s) // 4 + 1\n && true"}) {
    // The second run could be answered from the cache.
    for (int run = 0; run < 2; ++run) EXPECT_THAT(advice_on(clause), HasSubstr("W-DIVISION"));
  }
  for (const char* clause : {"ensures result <= n // 2 would do", "ensures result <= n // small",
                             "ensures result <= 60 // 6 * 10", "ensures result <= n\n // 2"}) {
    EXPECT_THAT(advice_on(clause), Not(HasSubstr("W-"))) << clause;
  }
  EXPECT_THAT(advice_on("ensures result <= s[-1]"), HasSubstr("no index counts from the end"));
}

TEST_F(Infix, AProgramThatTheManifestLeavesOutIsNamed) {
  add_module("");
  verify("");
  EXPECT_THAT(space.run({"verify", "."}).err, Not(HasSubstr(".babel is not verified")));
  space.write("extra.babel", "");
  for (const char* project : {".", "b17.yaml"}) {
    const ProcessResult result = space.run({"verify", project});
    EXPECT_THAT(result.err, HasSubstr("extra.babel is not verified"));
    EXPECT_EQ(result.exit_code, 0);
  }
}

TEST_F(Infix, ExternsAreListedWhereAProofRestsOnThem) {
  constexpr std::string_view kItems = R"(
    extern data Counter;
    extern ghost fn count(c: Counter) -> u8;
    extern spec tick(c: &mut Counter) requires count(c) < 255 ensures count(c) == count(old(c)) + 1;
    fn once(c: &mut Counter) requires count(c) == 0 ensures count(c) == 1 { tick(&mut c); }
    fn plain(x: u8) -> u8 ensures result == x { return x; })";
  const ProcessResult result = verify(kItems, {"--report", "r.json", "--certificate", "c.json"});
  EXPECT_EQ(result.exit_code, 0) << result.out << result.err;
  EXPECT_THAT(result.out, HasSubstr("test.babel: assumes 3 externs: Counter, count, tick\n"));
  const json::object report = space.read_json("r.json");
  EXPECT_EQ(text_at(report, "/level"), "L3-S");
  EXPECT_EQ(text_at(report, "/admitted"), "[]");
  EXPECT_EQ(report.at("externs"), json::value({"Counter", "count", "tick"}));
  const json::object certificate = space.read_json("c.json");
  EXPECT_EQ(text_at(certificate, "/defs/0/status"), "verified");
  EXPECT_EQ(text_at(certificate, "/defs/0/rests_on/externs"), text_at(report, "/externs"));
  EXPECT_EQ(text_at(certificate, "/defs/1/rests_on/externs"), "[]");

  // The second of these comes whole from the cache.
  for (int run = 0; run < 2; ++run) EXPECT_THAT(verify(kItems).out, HasSubstr("assumes 3 externs"));
  EXPECT_THAT(verify(kItems, {"--item", "plain"}).out, Not(HasSubstr("assumes")));
}

TEST_F(Infix, AProgramOnStdReachesL3WithoutProvingStd) {
  const ProcessResult result = verify(R"(
    use std.io;
    pub fn greet(output: &mut io.Writer) -> bool
      ensures result ==> io.written(output) == io.written(old(output)) ++ "hi"
      effects io
    { return io.write(&mut output, "hi") is ok; })",
                                      {"--level", "L3", "--report", "r.json"});
  EXPECT_EQ(result.exit_code, 0) << result.out << result.err;
  const json::object report = space.read_json("r.json");
  EXPECT_THAT(text_at(report, "/externs"), HasSubstr("\"std.io.write\""));
  EXPECT_THAT(text_at(report, "/externs"), Not(HasSubstr("std.io.open")));
  EXPECT_THAT(text_at(report, "/axioms/core"), Not(HasSubstr("std.")));
  EXPECT_THAT(text_at(report, "/unsigned_specs"), Not(HasSubstr("std.")));
  EXPECT_EQ(text_at(report, "/uses"), "[]");
  const json::value& last = report.at("std").as_array().back();
  EXPECT_EQ(text_at(last, "/module"), "std.io");
  EXPECT_EQ(text_at(last, "/input_sha256"),
            sha256(read_file(testing::source_path("library/std/io.babel"))));
  for (const json::value& goal : report.at("solver_trusted").as_array()) {
    EXPECT_THAT(std::string(goal.as_string()), HasSubstr(" greet"));
  }
}

TEST_F(Infix, AnotherModulesNamesReadAsTheCallerWritesThem) {
  add_module(R"(
    pub opaque ghost fn small(x: u8) -> bool { x < 10 }
    pub fn f(x: u8) -> u8 requires small(x) ensures result > x { reveal small; return x + 1; })");
  const ProcessResult hidden = verify("use util; fn f() -> u8 { return util.f(3); }");
  EXPECT_THAT(hidden.out, HasSubstr("goal: util.small(3)"));
  EXPECT_THAT(hidden.out, HasSubstr("`reveal util.small;`"));

  const ProcessResult revealed =
      verify("use util; fn f() -> u8 ensures result > 3 { reveal util.small; return util.f(3); }",
             {"--certificate", "c.json", "--dump-smt", "goals"});
  EXPECT_EQ(revealed.exit_code, 0) << revealed.out << revealed.err;
  const json::object certificate = space.read_json("c.json");
  EXPECT_EQ(text_at(certificate, "/defs/0/def"), "f");
  EXPECT_EQ(text_at(certificate, "/defs/0/rests_on/callees"), R"(["util.f"])");
  const std::string dumped = space / "goals/test-0001-f-PRE.smt2";
  EXPECT_THAT(read_file(dumped), HasSubstr("; util.small(3)\n"));
}

// Over integers the two have the same axioms.
TEST_F(Infix, TheCacheTellsOneRotationFromTheOther) {
  const auto claim = [](std::string_view rotation) {
    return fmt::format(
        "lemma l(x: u8, n: u8) requires 0 < n < 8 ensures {}(x, n) == x << n | x >> (8 - n) {{}}",
        rotation);
  };
  EXPECT_EQ(verify(claim("rotl")).exit_code, 0);
  EXPECT_EQ(verify(claim("rotr")).exit_code, 1);
}

// A spec, its def with this promise and body, and a law that needs the promise to be of `rotl`.
std::string law_of_a_def(std::string_view promised, std::string_view body) {
  return fmt::format(R"(
    spec turn(x: u8, n: u8) -> u8 requires 0 < n < 8;
    def turn ensures result == {}(x, n) {{ {} }}
    lemma law(x: u8, n: u8) requires 0 < n < 8 ensures turn(x, n) == x << n | x >> (8 - n) {{}})",
                     promised, body);
}

TEST_F(Infix, TheCacheKeepsALawUntilThePromiseUnderItChanges) {
  const std::vector<std::string> law = {"--item", "law"};
  EXPECT_THAT(verify(law_of_a_def("rotl", "return rotl(x, n);"), law).out,
              HasSubstr("proved, 0 from the cache"));
  // What the settler proves comes from the cache only with the whole item.
  EXPECT_THAT(verify(law_of_a_def("rotl", "let y = x; return rotl(y, n);"), law).out,
              HasSubstr("4 goals, 4 proved, 4 from the cache"));
  EXPECT_EQ(verify(law_of_a_def("rotr", "return rotr(x, n);"), law).exit_code, 1);
}

// Each edit leaves some item's own text alone, and changes what can be said of that item.
TEST_F(Infix, AProjectGetsTheSameVerdictsFromTheCacheAsWithoutIt) {
  constexpr std::string_view kUtil = R"(
    pub spec half(x: u8) -> u8;
    def half ensures result <= x { return x / 2; }
    fn idle() {}
    pub fn rest() { idle(); }
    pub spec even(n: u8) -> bool;
    def even decreases n, 0 { return n == 0 || odd((n - 1) as u8); }
    fn odd(n: u8) -> bool decreases n, 1 { return !even(n); })";
  space.write("test.babel", testing::infix_text(R"(
    use util;
    fn get(v: &[u8], i: u8) -> u8 requires i < len(v) { return v[util.half(i)]; }
    fn quick() cost 2 { util.rest(); })"));
  const auto verdicts = [&](const char* flag) {
    const ProcessResult result = space.run({"verify", ".", flag});
    return std::pair(result.exit_code, std::regex_replace(result.out + result.err,
                                                          std::regex(", [0-9]+ from the.*"), ""));
  };
  add_module(kUtil);
  ASSERT_EQ(verdicts("--cache=c").first, 0) << verdicts("--no-cache").second;
  for (const auto& [piece, text] :
       {std::pair("x / 2", "x | 1"), std::pair("result <= x", "true"),
        std::pair("idle\\(\\);", "idle(); idle();"), std::pair("n, 0", "n, 2")}) {
    add_module(std::regex_replace(std::string(kUtil), std::regex(piece), text));
    const auto cached = verdicts("--cache=c");
    EXPECT_EQ(cached.first, 1) << text;
    EXPECT_EQ(cached, verdicts("--no-cache")) << text;
  }
}

// The `&` is in no hash, but it decides which of the two is guessed to be above the other.
TEST_F(Infix, TheCacheDoesNotMixTwoGuessesAtAGroupsMeasures) {
  for (const auto& [first, second] : {std::pair("&", ""), std::pair("", "&")}) {
    const std::string endless = fmt::format(
        "fn f(v: &[u8]) {{ g({}v[0..]); }} fn g(v: &[u8]) {{ f({}v[0..]); }}", first, second);
    EXPECT_THAT(verify(endless, {"--effort", "quick"}).out, HasSubstr("E-PROOF-TERM"));
  }
}

TEST_F(Infix, TheCacheTellsApartTwoModulesItemsOfOneHash) {
  space.write("b17.yaml", "modules: [{name: a}, {name: b}, {name: c}, {name: law}]");
  const auto write = [&](std::string_view name, std::string_view items) {
    space.write(fmt::format("{}.babel", name),
                fmt::format("module {} purpose \"\";\n{}\n", name, items));
  };
  write("a", "pub spec f() -> u8; def f { return 1; }");
  write("b", "pub spec f() -> u8; def f { return 2; }");
  write("law", "use a; use b; use c; pub lemma law() ensures c.g() == a.f(), b.f() >= 0 {}");
  const auto with_alias_of = [&](std::string used) {
    write("c", "use " + std::move(used) +
                   " as m; pub spec g() -> u8; def g ensures result == m.f() { return m.f(); }");
    return space.run({"verify", ".", "--effort", "quick"});
  };
  EXPECT_EQ(with_alias_of("a").exit_code, 0);
  EXPECT_THAT(with_alias_of("b").out, HasSubstr("E-PROOF-POST"));
}

// Only the deep strategy is told the entries of so long a table.
TEST_F(Infix, TheCacheTellsOneLongTableFromAnother) {
  const auto claim = [](char entry) {
    return fmt::format(
        "const T: vec<u8> = \"az{}{}\";\n"
        "lemma l(i: int) requires 1 < i < 3 ensures T[i] == 'b' {{}}",
        entry, std::string(1100, 'b'));
  };
  EXPECT_EQ(verify(claim('b')).exit_code, 0);
  EXPECT_EQ(verify(claim('c')).exit_code, 1);
}

// Each reads `v[i]` unguarded where no test gets, and a ghost falsehood would hide that.
TEST_F(Infix, NoLevelRestsOnGhostCodeWhoseGoalsFail) {
  for (const std::string_view ghost :
       {"ghost let small = low(1); if rare { ghost let large = low(400); }",
        "ghost if true { var k = 0; while k < 1 || rare decreases 1 - k { k = k + 1; } }",
        R"(assert !rare by {
             var k = 0;
             while true decreases 1 - k { if k >= 1 && !rare { break; } k = k + 1; }
           })"}) {
    verify(fmt::format(R"(
      ghost fn count(n: int) -> int {{ if n <= 0 {{ 0 }} else {{ count(n - 1) + 1 }} }}
      ghost fn low(n: int) -> u8 {{ count(n) as u8 }}
      fn get(v: &[u8], i: i64) -> u8 {{
        let rare = hash(i) == 12345678901234567;
        {}
        if rare {{ return v[i]; }}
        return 0;
      }})",
                       ghost),
           {"--report", "r.json", "--effort", "quick"});
    EXPECT_THAT(text_at(space.read_json("r.json"), "/may_abort"), HasSubstr("BOUNDS")) << ghost;
  }
}

}  // namespace
}  // namespace b17::verifier
