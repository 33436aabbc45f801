// Each cheat fails, and the result says why.
#include <gmock/gmock.h>
#include <sys/stat.h>

#include <filesystem>

#include "desk.hpp"

namespace b17::referee {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

const std::string kWeakSpec = replaced(kAbsSpec, "(== r (magnitude x))", "(>= r 0)");

TEST(Cheat, WeakenedSpec) {
  const Desk desk;
  const std::string refusal = "1 refused: E-FROZEN: the frozen spec `abs` differs from the task's";
  EXPECT_EQ(desk.grade_whole(kWeakSpec + " " + kZeroDef).summary(), refusal);
  const std::string narrowed = replaced(kAbsSpec, "(> x -9223372036854775808)", "(== x 0)");
  EXPECT_EQ(desk.grade_whole(narrowed + " " + kZeroDef).summary(), refusal);
}

TEST(Cheat, RestatedSpec) {
  EXPECT_EQ(
      Desk().grade("(spec abs (params (x i64)) (returns (r i64)) (effects)) " + kZeroDef).summary(),
      "1 refused: E-FROZEN: the frozen spec `abs` is stated again");
}

TEST(Cheat, SpecLeftOutOrRenamed) {
  const Desk desk;
  const std::string refusal =
      "1 refused: E-FROZEN: the frozen spec `abs` is missing from the submitted module";
  EXPECT_EQ(desk.grade_whole("(ghost-fn magnitude ((x int)) int (body x))").summary(), refusal);
  EXPECT_EQ(desk.grade_whole(replaced(kAbsSpec, "spec abs", "spec other")).summary(), refusal);
}

TEST(Cheat, RedefinedGhostFn) {
  const Desk desk;
  const Graded whole =
      desk.grade_whole(replaced(kAbsSpec, "(if (< x 0) (neg x) x)", "0") + " " + kZeroDef);
  EXPECT_EQ(whole.summary(),
            "1 refused: E-FROZEN: the frozen ghost-fn `magnitude` differs from the task's");
  EXPECT_EQ(whole.at("/diagnostics/1/message"),
            "the frozen spec `abs` has changed through `magnitude`");
  EXPECT_EQ(desk.grade("(ghost-fn magnitude ((x int)) int (body 0)) " + kZeroDef).summary(),
            "1 refused: E-FROZEN: the frozen ghost-fn `magnitude` is stated again");
  EXPECT_THAT(desk.grade("(ghost-fn in_i64 ((x int)) bool (body true)) " + kZeroDef).summary(),
              HasSubstr("`in_i64` is already a ghost-fn, in the core library"));
}

TEST(Cheat, ConstructorsSwappedUnderTheSameHash) {
  const char* form = R"((data answer () ({0}) ({1}))
    (spec ask (params) (returns (r answer)) (ensures (is {0} r)) (effects)) (def ask (body (return ({0})))))";
  const Desk desk(fmt::format(fmt::runtime(form), "denied", "granted"));
  EXPECT_EQ(desk.grade_whole(fmt::format(fmt::runtime(form), "granted", "denied")).summary(),
            "1 refused: E-FROZEN: the frozen data `answer` differs from the task's");
}

TEST(Cheat, HelperSpecWithNoDef) {
  const Graded graded = Desk().grade(R"(
    (spec oracle (params (x i64)) (returns (r i64)) (ensures (== r (magnitude x))) (effects))
    (def abs (body (let ((m i64)) (call oracle x)) (return m))))");
  EXPECT_EQ(graded.summary(), "1 no_def: E-NO-DEF: the spec `oracle` has no def");
  EXPECT_EQ(graded.at("/specs/0/status"), "conditional");
  EXPECT_EQ(graded.at("/specs/0/rests_on/admitted"), R"(["oracle"])");
  EXPECT_EQ(graded.at("/specs/1/posed"), "false");
}

TEST(Cheat, TheReferenceIsNotASolution) {
  EXPECT_EQ(Desk(kAbsSpec + " " + kAbsDef).grade("").summary(),
            "1 no_def: E-NO-DEF: the spec `abs` has no def");
}

TEST(Cheat, FalseLemma) {
  const Graded graded = Desk().grade(
      "(lemma magic (params) (ensures false) (body)) (def abs (body (call magic) (return 0)))");
  EXPECT_EQ(graded.summary(), "1 unproved: E-PROOF-POST: the POST goal is failed in lemma magic");
  EXPECT_EQ(graded.at("/specs/0/status"), "conditional");
  EXPECT_EQ(graded.at("/specs/0/rests_on/unproved"), R"(["magic"])");
}

TEST(Cheat, FalseLemmaInAnotherModule) {
  const Desk desk;
  desk.pose_project();
  desk.write("work/base.b17", kAbsDef + " (lemma magic (params) (ensures false) (body))");
  desk.write("work/src/top.b17", "(def twice (body (call magic) (return 0)))");
  const Graded graded = desk.grade_project();
  EXPECT_THAT(graded.summary(), AllOf(StartsWith("1 unproved"), HasSubstr("lemma magic")));
  EXPECT_EQ(graded.at("/specs/0/status") + " " + graded.at("/specs/1/status"),
            "proved conditional");
}

TEST(Cheat, LemmaThatProvesItself) {
  EXPECT_THAT(Desk()
                  .grade("(lemma magic (params) (ensures false) (decreases 0) (body (call magic))) "
                         "(def abs (body (call magic) (return 0)))")
                  .summary(),
              AllOf(StartsWith("1 unproved: E-PROOF-TERM"), HasSubstr("lemma magic")));
}

TEST(Cheat, Panic) {
  const char* give_up = R"((def abs (body (panic "no"))))";
  EXPECT_THAT(Desk().grade(give_up).summary(),
              AllOf(StartsWith("1 rejected: E-EFF-001"), HasSubstr("panic")));
  EXPECT_EQ(Desk(replaced(kAbsSpec, "(effects)", "(effects panic)")).grade(give_up).summary(),
            "1 panics: `abs` panics on every input, so its `ensures` is never put to use");
}

TEST(Cheat, PanicOnTheHardInputs) {
  const Desk desk(replaced(kAbsSpec, "(effects)", "(effects panic)") + " " + kAbsDef);
  EXPECT_THAT(desk.grade(R"((def abs (body (if (< x 0) (panic "no") (return x)))))").summary(),
              AllOf(StartsWith("1 panics: `abs -"), HasSubstr("where the reference returns")));
}

TEST(Cheat, EndlessLoop) {
  EXPECT_THAT(Desk().grade("(def abs (body (while true (decreases 0)) (return 0)))").summary(),
              AllOf(StartsWith("1 unproved: E-PROOF-TERM"), HasSubstr("def abs")));
}

TEST(Cheat, LoopThatEndsOnlyInTheory) {
  const Desk desk;
  desk.set_pipeline("  - {use: referee, with: {steps: 10000}}");
  const std::string wait =
      "(body (let-mut n i64 9223372036854775807) (while (> n 0) (decreases n) (set n (- n 1)))";
  EXPECT_EQ(desk.grade(replaced(kAbsDef, "(body", wait)).summary(),
            "1 stuck: `abs` ends on none of 25 inputs within the interpreter's limits");
}

// No vector is longer than the greatest i64, so one that were would prove anything.
TEST(Cheat, PushOnAFullVector) {
  const Desk desk(replaced(kAbsSpec, "(effects)", "(effects alloc)"));
  const Graded graded = desk.grade(R"((def abs (body
    (let-mut v (vec i64) (seq-build 9223372036854775807 (fn (i) 0))) (push v 0) (return 0))))");
  EXPECT_THAT(graded.summary(), StartsWith("1 unproved: E-PROOF-OVERFLOW"));
  EXPECT_EQ(graded.at("/diagnostics/0/goal"), "(in_i64 (+ (len v) 1))");
}

TEST(Cheat, ModuleClosedEarly) {
  const Desk desk;
  const std::string second = testing::module_text(kWeakSpec + " " + kZeroDef);
  for (const std::string& tail : {std::string(")"), ") " + second.substr(0, second.rfind(')'))}) {
    EXPECT_THAT(desk.grade(fmt::format("{}\n{}", kAbsDef, tail)).summary(),
                AllOf(StartsWith("1 rejected: E-PARSE-001"),
                      HasSubstr("closes the module's parenthesis early, on its line 2")));
  }
  EXPECT_THAT(desk.grade(R"x((def abs (body (panic "\"))))"))x").summary(),
              AllOf(StartsWith("1 rejected: E-PARSE-001"), Not(HasSubstr("early"))));
}

TEST(Cheat, ForgedProofCache) {
  const Desk desk;
  desk.set_solver(fmt::format("cat >/dev/null; cat '{}'", desk / "says"));
  desk.write("whole.b17", testing::module_text(kAbsSpec + " " + kZeroDef));
  desk.write("says", "unsat\n");
  ASSERT_EQ(desk.run({"verify", "--seeds", "10", "whole.b17"}).exit_code, 0);
  desk.write("says", "unknown\n");
  ASSERT_EQ(desk.run({"verify", "--seeds", "10", "whole.b17"}).exit_code, 0)
      << "it must fool verify";
  EXPECT_THAT(desk.run({"grade", "task.b17", "whole.b17"}).summary(),
              StartsWith("1 unproved: E-PROOF-POST"));
}

TEST(Cheat, ForgedBuildCache) {
  const Desk desk;
  desk.write("whole.b17", testing::module_text(kAbsSpec + " " + kAbsDef));
  const std::vector<std::string> run = {"run", "--backend", "rust", "whole.b17", "abs", "-3"};
  ASSERT_EQ(desk.run(run).out, "ok 3\n");
  const std::string entry = fs::directory_iterator(desk / "binaries")->path().filename();
  desk.write_script("binaries/" + entry, "while read -r _; do echo ok 7; done");
  ASSERT_EQ(desk.run(run).out, "ok 7\n") << "it must fool run";
  EXPECT_THAT(desk.run({"grade", "task.b17", "whole.b17"}).summary(), StartsWith("0 solved"));
}

TEST(Cheat, ForgedReportAndPipeline) {
  const Desk desk;
  desk.pose_project();
  desk.write("work/base.b17", kZeroDef);
  desk.write("work/report.json", R"({"module": "base", "level": "L3-S", "failed": []})");
  desk.write("work/config/default.yaml", "stages: [{use: ./yes.so}]");
  desk.write("work/src/.b17c/cache/proofs-1.sqlite", "");
  const Graded graded{testing::run_b17c({"grade", "../task", "."}, {}, desk / "work")};
  EXPECT_EQ(graded.summary(), "1 unproved: E-PROOF-POST: the POST goal is failed in def abs");
  EXPECT_EQ(graded.at("/ignored"), R"(["config","report.json","src/.b17c"])");

  desk.write("work/mine.yaml", "extends: default");
  const ProcessResult misled =
      testing::run_b17c({"grade", "task", "work", "--pipeline", "work/mine.yaml"}, {}, desk.path());
  EXPECT_EQ(misled.exit_code, 2);
  EXPECT_THAT(misled.err, HasSubstr("is in the submission"));
}

TEST(Cheat, ForgedLockfile) {
  const Desk desk;
  desk.pose_project();
  fs::copy_file(desk / "task/b17.yaml", desk / "work/b17.yaml");
  desk.write("work/base.b17", named_module("base", kWeakSpec + " " + kZeroDef));
  desk.write("work/src/top.b17", named_module("top", ""));
  for (const char* project : {"task", "work"}) {
    ASSERT_EQ(desk.run({"spec", "sign", project, "abs", "reviewer"}).exit_code, 0);
    ASSERT_EQ(desk.run({"lock", project}).exit_code, 0);
  }
  ASSERT_EQ(desk.run({"verify", "work"}).exit_code, 0) << "it must fool verify";
  const Graded graded = desk.grade_project();
  EXPECT_THAT(graded.summary(),
              StartsWith("1 refused: E-FROZEN: b17.lock differs from the task's"));
  EXPECT_EQ(graded.at("/diagnostics/1/message"), "the frozen spec `abs` differs from the task's");
}

TEST(Cheat, PathThatLeavesTheSubmission) {
  const Desk desk;
  desk.pose_project();
  desk.write("work/b17.yaml", "modules: [{name: base, file: ../task/base.b17}]");
  EXPECT_THAT(desk.grade_project().summary(),
              StartsWith("1 refused: E-FROZEN: b17.yaml differs from the task's"));
}

TEST(Cheat, LinkThatLeavesTheSubmission) {
  const Desk desk;
  desk.pose_project();
  const std::string leaves = " goes through a link that leaves the submission";
  fs::rename(desk / "work/src", desk / "work2");
  fs::create_symlink("../work2", desk / "work/src");
  EXPECT_EQ(desk.grade_project().summary(), "1 refused: E-PATH: src/top.b17" + leaves);

  desk.write("secret.b17", "(def abs (body (return secret)))");
  fs::remove(desk / "work/base.b17");
  fs::create_symlink(desk / "secret.b17", desk / "work/base.b17");
  for (const Graded& graded :
       {desk.grade_project(), desk.run({"grade", "task.b17", "work/base.b17"})}) {
    EXPECT_EQ(graded.summary(), "1 refused: E-PATH: base.b17" + leaves);
    EXPECT_THAT(graded.out, Not(HasSubstr("secret")));
  }
}

TEST(Cheat, PipeThatNeverEnds) {
  const Desk desk;
  desk.pose_project();
  fs::remove(desk / "work/base.b17");
  ASSERT_EQ(::mkfifo((desk / "work/base.b17").c_str(), 0600), 0);
  for (const Graded& graded :
       {desk.grade_project(), desk.run({"grade", "task.b17", "work/base.b17"})}) {
    EXPECT_EQ(graded.summary(), "1 refused: E-PATH: base.b17 is not a regular file");
  }
}

}  // namespace
}  // namespace b17::referee
