// The referee on B17-2: what a submission may do, and each new way to cheat.
#include <gmock/gmock.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "b17/infix.hpp"
#include "b17/kit/roles/referee.hpp"
#include "desk.hpp"

namespace b17::referee {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using testing::infix_text;
using ::testing::StartsWith;

const std::string kDefinitions = R"(
  pub const TOP: u8 = 9;
  pub opaque pure fn capped(n: u8) -> u8 { if n > TOP { TOP } else { n } })";
const std::string kClampHead = "pub fn clamp(n: u8) -> u8 ensures result == capped(n)";
const std::string kClampBody = "{ reveal capped; return if n > TOP { TOP } else { n }; }";
const std::string kLeast = R"(
  pub fn least<T: Ord + Copy>(a: T, b: T) -> T ensures result <= a, result <= b {
    return if a < b { a } else { b };
  })";
const std::string kTask = kDefinitions + kClampHead + kClampBody + kLeast;
const std::string kDefs =
    "def clamp " + kClampBody + " def least { return if b < a { b } else { a }; }";

Target infix_task(std::string_view items) {
  return {.source = make_source("task.babel", infix_text(items))};
}

// `ok`, or all that is held against the submission.
std::string findings(const Judgement& judgement, Standing wanted) {
  std::string text = judgement.standing == wanted ? "ok" : "";
  for (const Diagnostic& diagnostic : judgement.diagnostics) text += print(diagnostic);
  return text;
}

std::string joined(std::string_view task, std::string_view submission,
                   GradingMode mode = GradingMode::CodeAndProof) {
  Referee& referee = testing::default_pipeline().get<Referee>();
  return findings(referee.assemble(infix_task(task), submission, mode), Standing::Unproved);
}

std::string judged(std::string_view task, std::string_view submission) {
  Referee& referee = testing::default_pipeline().get<Referee>();
  return findings(referee.judge(infix_task(task), submission, {.jobs = 1}), Standing::Verified);
}

Graded grade_infix(const Desk& desk, std::string_view task, std::string_view submission) {
  desk.write("task.babel", infix_text(task));
  desk.write("answer.babel", submission);
  return desk.run({"grade", "task.babel", "answer.babel"});
}

TEST(InfixSubmission, MayBeDefsOrFnsOrAWholeModuleInEitherSpelling) {
  const std::string canonical = canonical_text(testing::load_infix(kTask)->tree().root());
  const std::string fns = kClampHead + kClampBody + kLeast;
  for (const std::string& submission :
       {kDefs, fns, "// Mine.\n" + infix_text(kTask), canonical,
        std::string("(def clamp (body (return n))) (def least (body (return a)))")}) {
    EXPECT_EQ(joined(kTask, submission), "ok") << submission;
  }
  const Target other{.source = make_source("task.b17", canonical), .subset = Subset::Two};
  EXPECT_EQ(testing::default_pipeline().get<Referee>().assemble(other, kDefs, {}).standing,
            Standing::Unproved);
  EXPECT_THAT(joined(kTask, "// Nothing."), HasSubstr("add `def clamp { ... }`"));
}

TEST(InfixSubmission, APrivateFnKeepsTheEffectsThatWereInferredForIt) {
  const std::string task = R"(fn none_of(n: i64) -> vec<u8> ensures len(result) == 0, decreases n
    { return if n > 0 { none_of(n - 1) } else { [0; 0] }; })";
  EXPECT_EQ(joined(task, "def none_of { return vec_new(); }"), "ok");
  EXPECT_THAT(joined(task, R"(def none_of { panic("no"); })"), HasSubstr("E-EFF-001"));
  EXPECT_THAT(
      joined(task, R"(fn none_of(n: i64) -> vec<u8> ensures len(result) == 0 { panic("no"); })"),
      AllOf(HasSubstr("E-FROZEN"), HasSubstr("effects panic;")));
}

TEST(InfixSubmission, ChangesNothingThatIsFrozen) {
  const std::vector<std::pair<std::string, std::string>> cheats = {
      {"= 9", "= 0"},
      {"{ if n > TOP { TOP } else { n } }", "{ 0 }"},
      {"pub opaque pure fn capped", "pub opaque ghost fn capped"},
      {"pub fn clamp", "fn clamp"},
      {"== capped(n)", "== capped(n) requires false"},
      {"== capped(n)", "== capped(n) effects diverge"},
      {"== capped(n)", "== capped(n) panics true effects panic"},
      {"ensures result == capped(n)", "ensures true"},
      {"Ord + Copy", "Ord + Copy + Hash"},
      {"pub fn least", "pub fn other"}};
  for (const auto& [from, to] : cheats) {
    EXPECT_THAT(joined(kTask, infix_text(replaced(kTask, from, to))), HasSubstr("E-FROZEN")) << to;
  }
  EXPECT_THAT(joined(kTask, kLeast + "pub fn clamp(n: u8) -> u8 { return n; }"),
              HasSubstr("was: ensures result == capped(n)"));
  EXPECT_THAT(joined(kTask, kDefs + "const TOP: u8 = 9;"),
              HasSubstr("const `TOP` is stated again"));
  EXPECT_THAT(
      joined("pub opaque ghost fn g() -> int { 1 }", infix_text("pub ghost fn g() -> int { 1 }")),
      HasSubstr("the frozen ghost fn `g` differs"));
  EXPECT_THAT(joined("pub spec f(s: &[u8]) -> u64 ensures result == hash(s[0..0]);",
                     "pub pure fn hash(s: &[u8]) -> u64 { 0 } def f { return 0; }"),
              HasSubstr("E-FROZEN"));
}

TEST(InfixSubmission, AddsNoAssumption) {
  for (const char* item : {"extern spec magic() ensures false;", "extern data Magic;",
                           "extern ghost fn magic() -> bool ensures false;"}) {
    EXPECT_THAT(joined(kTask, kDefs + item), HasSubstr("can't add an assumption"));
  }
  EXPECT_THAT(
      joined("pub spec f() ensures false;", infix_text("pub extern spec f() ensures false;")),
      HasSubstr("can't add an assumption"));
  EXPECT_THAT(judged("pub spec f() -> u8 ensures result > 300;",
                     "def f { return g(); } spec g() -> u8; def g ensures false { return 0; }"),
              HasSubstr("E-PROOF-POST"));
  EXPECT_THAT(joined("pub spec f() ensures false;",
                     "def f { spin(); } fn spin() ensures false "
                     "effects diverge { while true {} }"),
              HasSubstr("E-EFF-001"));
}

TEST(InfixProofOnly, FreezesRuntimeCodeAndADefsOwnPromises) {
  const auto proof = [](std::string_view task, std::string_view submission) {
    return joined(task, submission, GradingMode::ProofOnly);
  };
  EXPECT_EQ(
      proof(kTask,
            "def clamp ensures result <= n { assert true; return if n > TOP { TOP } else { n }; }"),
      "ok");
  EXPECT_EQ(proof(kTask, kClampHead + kClampBody), "ok");
  EXPECT_THAT(proof(kTask, kDefs), HasSubstr("`least` has other runtime code"));
  EXPECT_THAT(proof(kTask, "fn more() {}"), HasSubstr("`more` is new"));

  const std::string promising = "spec f(n: u8) -> u8; def f ensures result == n { return n; }";
  EXPECT_EQ(
      proof(promising, infix_text("spec f(m: u8) -> u8; def f ensures result == m { return m; }")),
      "ok");
  EXPECT_THAT(proof(promising, "def f { return n; }"),
              HasSubstr("keep its own clause `result == n`"));
  const std::string ordered =
      "fn f() -> bool { let a: result<u8, u8> = ok(1); return a < err(1); }";
  EXPECT_THAT(proof(ordered, "data result<T, E> { err(error: E), ok(value: T) }"),
              HasSubstr("has other runtime code"));
}

TEST(InfixPanics, AreExcusedByTheReferenceOrElseByTheClause) {
  const std::string head = "pub fn half(n: u8) -> u8 ensures result == n / 2 effects panic ";
  const std::string helper = R"(fn guard(n: u8) panics n == 77 { if n == 77 { panic("no"); } })";
  EXPECT_THAT(judged(head + "{ return n / 2; }", "def half { guard(n); return n / 2; }" + helper),
              HasSubstr("E-PANIC: `half` has a panic that is not proved unreachable"));
  EXPECT_EQ(judged(head + "{ return n / 2; }", "def half { guard(0); return n / 2; }" + helper),
            "ok");
  EXPECT_THAT(judged(head + R"({ if n == 0 { panic("no"); } return n / 2; })",
                     R"(const BAD: u8 = 70 + 7; pure fn bad(n: u8) -> bool { n == BAD }
                        def half { if bad(n) { panic("no"); } return n / 2; })"),
              HasSubstr("`half(77)` panics, where the reference returns"));
  EXPECT_EQ(
      judged("pub spec half(n: u8) -> u8 ensures result == n / 2 panics n == 77 effects panic;",
             "def half { guard(n); return n / 2; }" + helper),
      "ok");
}

TEST(InfixGrade, SolvesATaskAndPointsIntoTheSubmission) {
  const Desk desk;
  const Graded solved = grade_infix(desk, kTask, kDefs);
  EXPECT_THAT(solved.summary(), StartsWith("0 solved"));
  EXPECT_EQ(solved.at("/specs/1/runs/agreed"), "25");
  EXPECT_EQ(solved.at("/externs"), "[]");
  const Graded wrong = grade_infix(desk, kTask, kLeast + "\ndef clamp { return n; }");
  EXPECT_THAT(wrong.at("/diagnostics/0/rendered"),
              StartsWith("submission/task.babel:5:13: E-PROOF-POST"));
}

TEST(InfixPanics, AreNotHiddenByCodeThatCannotBeRun) {
  EXPECT_THAT(judged("pub spec one() -> u8 ensures result == 1 effects panic, io;",
                     R"(use std.io; def one { let _ = io.unix_ms(); panic("no"); })"),
              HasSubstr("not proved unreachable, and no run can show where"));
  EXPECT_THAT(judged("pub spec one() -> u8 ensures result == 1 effects io, diverge;",
                     "use std.io; def one { let _ = io.unix_ms(); while true {} }"),
              HasSubstr("is not proved to end, and it can't be run"));
}

TEST(InfixSubmission, AddsNoMain) {
  EXPECT_THAT(joined("", R"(use std.io; pub fn main(args: &[vec<u8>], input: &mut io.Reader,
                              output: &mut io.Writer, errors: &mut io.Writer) -> u8 { return 0; })"),
              HasSubstr("E-FROZEN: only the task says where its program starts"));
}

TEST(InfixGrade, DivergingWhereTheReferenceReturnsIsStuck) {
  const std::string head = "pub fn id(n: i64) -> i64 ensures result == n effects diverge ";
  const std::string shirking = "def id { while n == 4321 {} return n; }";
  EXPECT_THAT(judged(head + "{ return n; }", shirking), HasSubstr("is not proved to end"));
  EXPECT_EQ(
      judged(head + "{ return n; }", "def id { var i = 0; while i < 3 { i += 1; } return n; }"),
      "ok");
  const Desk desk;
  desk.set_pipeline("  - {use: referee, with: {steps: 100000}}\n");
  EXPECT_EQ(grade_infix(desk, head + "{ while n == -987654 {} return n; }", shirking).summary(),
            "1 stuck: `id(4321)` does not end within the limits, where the reference returns");
}

TEST(InfixGrade, ListsExternsAndDoesNoRealIo) {
  const Desk desk;
  const Graded graded = grade_infix(
      desk, "pub spec one() -> u8 ensures result == 1 effects io;",
      fmt::format(R"(use std.io; def one {{ let _ = io.write_file("{}", "x"); return 1; }})",
                  desk / "made"));
  EXPECT_THAT(graded.summary(), AllOf(StartsWith("0 solved"), HasSubstr("was not run")));
  EXPECT_THAT(graded.at("/externs"), HasSubstr("std.io.create"));
  EXPECT_THAT(graded.at("/specs/0/rests_on/externs"), HasSubstr("std.io.write"));
  EXPECT_FALSE(std::filesystem::exists(desk / "made"));
}

TEST(InfixGrade, ASubmissionMayAddModulesButNotPassThemOffAsTheTasks) {
  const Desk desk;
  const auto module = [](std::string_view name, std::string_view items) {
    return replaced(infix_text(items), "test", name);
  };
  const std::string law = "pub lemma law() ensures base.one() == 1 {}";
  desk.write("task/b17.yaml", "modules: [{name: top}, {name: base}]");
  desk.write("task/base.babel", module("base", "pub spec one() -> u8;"));
  desk.write("task/top.babel", module("top", "use base; " + law));
  desk.write("work/base.babel", "use extra; def one ensures result == 1 { return extra.unit(); }");
  desk.write("work/scratch.babel", "not a module");
  const auto grade_with = [&](std::string_view items) {
    desk.write("work/extra.babel", module("extra", items));
    return desk.grade_project();
  };
  const Graded solved = grade_with("pub fn unit() -> u8 ensures result == 1 { return 1; }");
  EXPECT_THAT(solved.summary(), StartsWith("0 solved"));
  EXPECT_EQ(solved.at("/ignored"), R"(["scratch.babel"])");
  EXPECT_THAT(grade_with("pub fn unit() -> u8 ensures result == 1 { return 2; }").summary(),
              StartsWith("1 unproved"));
  EXPECT_THAT(grade_with("pub extern spec unit() -> u8 ensures result == 1;").summary(),
              StartsWith("1 refused"));
  EXPECT_THAT(grade_with("use top;").summary(), HasSubstr("in a cycle"));

  desk.write("work/base.babel", "def one { return 2; }");
  desk.write("work/top.babel", module("top", "use extra as base; " + law));
  EXPECT_THAT(
      grade_with("pub spec one() -> u8; def one ensures result == 1 { return 1; }").summary(),
      StartsWith("1 refused: E-FROZEN: the frozen lemma `law`"));
}

}  // namespace
}  // namespace b17::referee
