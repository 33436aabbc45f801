#include <gmock/gmock.h>

#include <filesystem>

#include "b17/errors.hpp"
#include "b17/kit/roles/referee.hpp"
#include "desk.hpp"

namespace b17::referee {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;

Judgement assembled(std::string_view task, std::string_view submission, GradingMode mode) {
  return testing::default_pipeline().get<Referee>().assemble(
      {.source = make_source("task.b17", testing::module_text(task))}, submission, mode);
}

TEST(Grade, SolvesAFileWithTheSameBytesAnywhere) {
  const Graded first = Desk().grade(kAbsDef, {"-j", "1"});
  EXPECT_EQ(first.summary(),
            "0 solved: every goal is proved under 10 seeds, and the Rust agrees with the "
            "interpreter on 25 inputs");
  EXPECT_EQ(first.at("/specs/0/rests_on/ghost_fns"), R"(["magnitude"])");
  EXPECT_EQ(first.at("/specs/0/growth/against_reference"), "null");

  const Desk elsewhere;
  const std::string answer = elsewhere.write("other/name.txt", kAbsDef);
  EXPECT_EQ(elsewhere.run({"grade", "-j", "3", elsewhere / "task.b17", answer}).out, first.out);
}

TEST(Grade, ShardsOfAProjectMergeToTheSingleRun) {
  const Desk desk;
  desk.pose_project();
  fs::rename(desk / "work/src", desk / "work/kept");
  fs::create_symlink("kept", desk / "work/src");
  for (const auto& [def, verdict] :
       {std::pair(kAbsDef, "solved"), std::pair(kZeroDef, "unproved")}) {
    desk.write("work/base.b17", def);
    const Graded single = desk.grade_project();
    EXPECT_EQ(single.at("/verdict"), verdict);
    desk.write("1.json", desk.run({"grade", "--shard", "1/2", "task", "work"}).out);
    desk.write("2.json", desk.run({"grade", "--shard", "2/2", "task", "work"}).out);
    const Graded merged = desk.run({"merge", "1.json", "2.json"});
    EXPECT_EQ(merged.out, single.out) << merged.err;
    EXPECT_EQ(merged.exit_code, single.exit_code);
  }
  desk.write("work/base.b17", kAbsDef);
  EXPECT_THAT(desk.run({"merge", "1.json", "2.json"}).err, HasSubstr("other inputs"));
}

TEST(Grade, PlacesDiagnosticsInTheSubmissionAsItWasSaved) {
  const Desk desk;
  const Graded graded = desk.grade("\xef\xbb\xbf\r\n(def abs\r\n\t(body (return 0)))");
  EXPECT_THAT(graded.at("/diagnostics/0/rendered"),
              StartsWith("submission/task.b17:3:8: E-PROOF-POST"));
  EXPECT_EQ(graded.at("/specs/0/status"), "refuted");
  EXPECT_THAT(
      desk.grade("", {"--format", "text"}).out,
      AllOf(StartsWith("task/task.b17:4:3: E-NO-DEF"), HasSubstr("\nspec abs: no_def\nno_def: ")));
}

TEST(Grade, TellsAProvedBruteForceFromTheAlgorithm) {
  const Desk desk;
  const std::string search = testing::source_path("suite/accept/binary_search.b17");
  desk.write("scan.b17", R"((def binary_search (body (let-mut i i64 0)
    (while (< i (len a))
      (invariant (and (<= 0 i) (<= i (len a))))
      (invariant (forall ((k int)) (=> (and (<= 0 k) (< k i)) (!= (idx a k) key))))
      (decreases (- (len a) i))
      (if (== (idx a i) key) (return i) (set i (+ i 1))))
    (return -1))))");
  const Graded scan = desk.run({"grade", search, "scan.b17"});
  EXPECT_EQ(scan.at("/verdict") + " " + scan.at("/specs/0/growth/against_reference"),
            "solved slower");
  EXPECT_NEAR(std::stod(scan.at("/specs/0/growth/exponent")), 1, 0.1);
  EXPECT_LT(std::stod(scan.at("/specs/0/growth/reference_exponent")), 0.3);
  const Graded halving = desk.run({"grade", search, search, "--reference", "scan.b17"});
  EXPECT_EQ(halving.at("/specs/0/growth/against_reference"), "faster");
}

TEST(Grade, MeasuresNumbersByTheirMagnitude) {
  const Graded counting = Desk(kAbsSpec + " " + kAbsDef).grade(R"((def abs (body
    (if (or (< x 0) (> x 9999)) (return (if (< x 0) (neg x) x)) (block))
    (let-mut n i64 0)
    (while (< n x) (invariant (<= n x)) (decreases (- x n)) (set n (+ n 1)))
    (return n))))");
  EXPECT_EQ(counting.at("/specs/0/growth/measure"), "magnitude");
  EXPECT_NEAR(std::stod(counting.at("/specs/0/growth/exponent")), 1, 0.1);
  EXPECT_EQ(counting.at("/specs/0/growth/reference_exponent"), "0.0");
}

TEST(Grade, FindsSizesBelowALengthThatTheContractNames) {
  const Desk desk(R"((spec size (params (v (vec i64))) (returns (r i64)) (requires (<= (len v) 100))
                       (ensures (== r (len v))) (effects)))");
  const Graded graded = desk.grade("(def size (body (return (len v))))");
  EXPECT_LT(std::stoi(graded.at("/specs/0/growth/points/0/size")), 20);
  EXPECT_EQ(graded.at("/specs/0/growth/exponent"), "0.0");
}

const std::string kCountTask = R"(
  (spec count (params (n i64) (o (option i64))) (returns (r i64)) (requires (>= n 0)) (ensures (== r n)) (effects))
  (def count (body (let-mut i i64 0)
    (match o (case (none) (block)) (case (some held) (set i 0)))
    (while (< i n) (decreases 0) (if true (set i (+ i 1)) (block)))
    (return i))))";
const std::string kCountProof = R"(
  (lemma nothing (params) (body))
  (def count (body (ghost-let goal int n) (let-mut k i64 0)
    (match o (case (none) (call nothing)) (case (some other) (block (set k 0))))
    (while (< k n) (invariant (<= k goal)) (decreases (- n k))
      (if true (block (assert (< k n)) (set k (+ k 1))) (assert false)))
    (return k))))";

TEST(ProofOnly, TakesGhostCodeAndNewNames) {
  const Desk desk(kCountTask);
  desk.set_pipeline("  - {use: referee, with: {steps: 100000}}");
  EXPECT_THAT(desk.grade("", {"--mode", "proof-only"}).summary(), StartsWith("1 unproved"));
  const Graded graded = desk.grade(kCountProof, {"--mode", "proof-only"});
  EXPECT_THAT(graded.summary(), StartsWith("0 solved"));
  EXPECT_EQ(graded.at("/specs/0/growth"), "null");
}

TEST(ProofOnly, RefusesAnyChangeOfRuntimeCode) {
  const std::vector<std::pair<std::string_view, std::string_view>> changes = {
      {"(return k)", "(return n)"},
      {"(while (< k n)", "(while (!= k n)"},
      {"(if true", "(if false"},
      {"(block (set k 0))", "(block)"},
      {"(set k 0)", "(set k other)"},
      {"(assert false)", "(return 0)"},
      {"(set k (+ k 1))) (assert false))", ") (set k (+ k 1)))"},
      {"(return k)", "(return k) (return k)"}};
  for (const auto& [from, to] : changes) {
    const std::string changed = replaced(kCountProof, from, to);
    EXPECT_EQ(assembled(kCountTask, changed, GradingMode::CodeAndProof).standing,
              Standing::Unproved)
        << to;
    EXPECT_EQ(assembled(kCountTask, changed, GradingMode::ProofOnly).diagnostics.at(0).message,
              "the frozen def `count` has other runtime code than the task's");
  }
  const Judgement helper =
      assembled(kCountTask, "(spec more (params) (returns) (effects)) (def more (body (return)))",
                GradingMode::ProofOnly);
  EXPECT_EQ(helper.diagnostics.at(0).message, "the spec `more` is new, but runtime code is frozen");
  EXPECT_THROW(assembled(kAbsSpec, kAbsDef, GradingMode::ProofOnly), UsageError);
}

TEST(Assembly, ALemmaMayGetANewProofButNoNewClaim) {
  const std::string lemma = "(lemma small (params (x int)) (ensures (<= x x)) (body))";
  const auto standing = [&](std::string_view from, std::string_view to) {
    return assembled(lemma, replaced(lemma, from, to), GradingMode::CodeAndProof).standing;
  };
  EXPECT_EQ(standing("(body)", "(body (assert true))"), Standing::Unproved);
  EXPECT_EQ(standing("(<= x x)", "true"), Standing::Rejected);
}

TEST(Role, GivesEachStanding) {
  const Target task{.source = make_source("task.b17", testing::module_text(kAbsSpec))};
  const auto judge = [&](std::string_view reply) {
    return testing::default_pipeline().get<Referee>().judge(task, reply, {.jobs = 1});
  };
  EXPECT_EQ(judge(std::string("\0\xff(", 3)).standing, Standing::Unparsed);
  EXPECT_EQ(judge("(def abs (body))").standing, Standing::Rejected);
  EXPECT_EQ(judge("").standing, Standing::NoDef);
  EXPECT_EQ(judge(kZeroDef).standing, Standing::Unproved);
  const Judgement right = judge(kAbsDef);
  EXPECT_EQ(right.standing, Standing::Verified);
  EXPECT_EQ(right.assembled->text + "\n", testing::module_text(kAbsSpec + "\n" + kAbsDef));
  EXPECT_EQ(right.verification.value().report.value().seeds, 10);
}

TEST(Role, DoesNotTakeAUsedModulesLemmaOnTrust) {
  const Target task{
      .source = make_source("task.b17", testing::module_text(kAbsSpec)),
      .uses = {make_source("used.b17",
                           named_module("used", "(lemma magic (params) (ensures false) (body))"))}};
  EXPECT_EQ(testing::default_pipeline()
                .get<Referee>()
                .judge(task, "(def abs (body (call magic) (return 0)))", {})
                .standing,
            Standing::Unproved);
}

TEST(Grade, HoldsModulesThatDoNotUseEachOtherToOneSetOfNames) {
  const Desk desk;
  desk.write("task/b17.yaml", "modules: [{name: a}, {name: b}]");
  for (const std::string name : {"a", "b"}) {
    desk.write("task/" + name + ".b17", named_module(name, ""));
    desk.write("work/" + name + ".b17", "(lemma helper (params) (body))");
  }
  EXPECT_EQ(desk.grade_project().summary(),
            "1 rejected: E-TYPE-002: `helper` is already a lemma, on line 3 of a.b17");
}

TEST(Challenge, IsProvedAfresh) {
  const Desk desk(
      R"((spec half (params (x i64)) (returns (r i64)) (ensures (== (* 2 r) x)) (effects)))");
  const std::string hash = desk.grade("").at("/specs/0/spec_hash");
  const auto claim = [&](int input) {
    return fmt::format(
        R"({{"kind": "no-output", "spec": "half", "spec_hash": "{}", "verdict": "proved", "input": ["{}"]}})",
        hash, input);
  };
  desk.write("work/challenge.json", claim(3));
  const Graded upheld = desk.run({"grade", "task.b17", "work"});
  EXPECT_THAT(upheld.summary(), StartsWith("1 task_broken"));
  EXPECT_EQ(upheld.at("/specs/0/status"), "broken");
  EXPECT_THAT(desk.grade(claim(4)).summary(), StartsWith("1 challenge_refused: it is not proved"));
  EXPECT_THAT(desk.grade(replaced(claim(3), hash, "spec0:0")).summary(),
              HasSubstr("another version"));
  EXPECT_THAT(desk.grade("{").summary(), StartsWith("1 challenge_refused"));
}

TEST(Infrastructure, ASolversFaultIsNoVerdict) {
  const Desk desk;
  desk.set_solver("exit 9");
  EXPECT_THAT(desk.grade(kAbsDef).summary(), StartsWith("3 untrusted"));
  desk.set_solver("exec sleep 600", "timeout: 1");
  EXPECT_THAT(desk.grade(kAbsDef).summary(), StartsWith("3 untrusted"));
}

TEST(Infrastructure, RunsCatchALyingSolverAndAWrongCompiler) {
  const Desk desk;
  desk.set_solver("cat >/dev/null; echo unsat");
  EXPECT_THAT(desk.grade(kZeroDef).summary(),
              AllOf(StartsWith("3 untrusted"), HasSubstr("is proved, yet breaks its contract")));
  desk.write_script("wrong", "while read -r _; do echo ok 7; done");
  desk.write_script(
      "rustc",
      fmt::format(R"([ "$1" = -vV ] && exec echo release: 1.80.0; cp '{}' "$3")", desk / "wrong"));
  desk.set_pipeline("", "rustc: ./rustc");
  EXPECT_THAT(desk.grade(kAbsDef).summary(),
              AllOf(StartsWith("3 untrusted"), HasSubstr("but `ok 7` in Rust")));
}

TEST(Infrastructure, TheGradersOwnMistakesExitTwo) {
  const Desk desk;
  desk.pose_project();
  const auto refusal = [](const Graded& graded) {
    return fmt::format("{} {}{}", graded.exit_code, graded.out, graded.err);
  };
  const auto says = [](const char* words) {
    return AllOf(StartsWith("2 b17c: "), HasSubstr(words));
  };
  EXPECT_THAT(refusal(desk.run({"grade", "task.b17", "absent.b17"})), says("absent.b17"));
  EXPECT_THAT(refusal(desk.run({"grade", "task", "task.b17"})), says("the submission is a folder"));
  EXPECT_THAT(refusal(desk.run({"grade", "work/base.b17", "task.b17"})),
              says("does not pass `b17c check`"));
  EXPECT_THAT(refusal(desk.grade(kAbsDef, {"--reference", "task.b17"})), says("a spec has no def"));
  desk.set_pipeline("", "rustc: ./absent");
  EXPECT_THAT(refusal(desk.grade(kAbsDef)), says("no rustc"));
}

}  // namespace
}  // namespace b17::referee
