// What `verify` says: diagnostics, warnings, levels, reports and files.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <vector>

#include "workspace.hpp"

namespace b17::verifier {
namespace {

using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::SizeIs;

std::string int_function(std::string_view contract, std::string_view body,
                         std::string_view name = "f") {
  return fmt::format(
      " (spec {0} (params (x i64)) (returns (r i64)) {1} (effects))\n(def {0} (body {2}))\n", name,
      contract, body);
}

// Right, but its loop lacks the invariant that the `ensures` needs.
std::string counter(std::string_view after_loop = "(return i)") {
  return int_function(
      "(requires (>= x 0) (<= x 50)) (ensures (== r x))",
      fmt::format("(let-mut i i64 0) (while (< i x) (invariant (<= 0 i)) (decreases (- x i))"
                  " (set i (+ i 1))) {}",
                  after_loop));
}

json::value only_diagnostic(std::string_view items) {
  const json::array diagnostics = Workspace(items).diagnostics();
  EXPECT_THAT(diagnostics, SizeIs(1));
  return diagnostics.at(0);
}

TEST(Diagnostics, AreWordedForPeopleOnlyInText) {
  const Workspace space(int_function("(ensures (> r 0))", "(return x)", "wrong") + counter());
  EXPECT_THAT(
      space.verify().out,
      ::testing::AllOf(HasSubstr("E-PROOF-POST: the POST goal is refuted: a run breaks it\n"),
                       HasSubstr("E-PROOF-POST: the POST goal could not be proved\n")));
  EXPECT_EQ(text_at(space.diagnostics(), "/0/message"), "the POST goal is failed");
}

TEST(Counterexamples, AreShrunkAndReplayed) {
  const json::value found = only_diagnostic(R"(
    (spec head (params (a (ref (slice i64)))) (returns (r i64)) (effects))
    (def head (body (if (< (len a) 2) (return 0) (return (idx a 2))))))");
  EXPECT_EQ(text_at(found, "/message"), "the BOUNDS goal is failed");
  EXPECT_EQ(found.at("counterexample"), parse_json(R"({"a": [0, 0]})", "a"));
  EXPECT_EQ(text_at(found, "/reproduced"), "true");
  EXPECT_THAT(text_at(found, "/help"), HasSubstr("the code is wrong"));
}

TEST(Counterexamples, ComeFromTheSolverWhereNoTestWouldHit) {
  const json::value found = only_diagnostic(R"(
    (spec f (params (a (ref (slice (tuple i64 (option i64)))))) (returns (r i64))
      (requires (== (len a) 2)) (ensures (!= r 123456)) (effects))
    (def f (body (return (match (get (idx a 1) 1) (case (none) 0) (case (some v) v))))))");
  EXPECT_THAT(text_at(found, "/counterexample/a/1"), HasSubstr("(some 123456)"));
  EXPECT_EQ(text_at(found, "/reproduced"), "true");
}

TEST(Counterexamples, AreNotReproducedWhereOnlyTheProofIsLacking) {
  const json::value found = only_diagnostic(counter());
  EXPECT_EQ(text_at(found, "/status"), "unproved");
  EXPECT_EQ(text_at(found, "/reproduced"), "false");
  EXPECT_THAT(text_at(found, "/help"), HasSubstr("no run fails"));
  EXPECT_THAT(text_at(found, "/notes"), HasSubstr("`i`"));
}

TEST(Diagnostics, NameTheFailingConjunctInsideAPredicate) {
  const json::value found =
      only_diagnostic("(ghost-fn digit ((n int)) bool (body (and (<= 0 n) (< n 10))))" +
                      int_function("(requires (>= x 0)) (ensures (digit r))", "(return x)"));
  EXPECT_THAT(text_at(found, "/failing_part"), ::testing::ContainsRegex(R"(^\(< . 10\)$)"));
  EXPECT_THAT(text_at(found, "/notes"), HasSubstr("`digit`"));
  EXPECT_EQ(found.at("context"), json::array({"spec f", "def f", "ghost-fn digit"}));
}

TEST(Diagnostics, SayWhatALoopForgot) {
  const auto fill = [](std::string_view invariant) {
    return fmt::format(R"(
      (spec fill (params (a (vec i64))) (returns (r (vec i64))) (ensures (== (len r) (len a))) (effects))
      (def fill (body (let-mut v (vec i64) a) (let-mut i i64 0)
        (while (< i (len v)) (invariant {}) (decreases (- 9223372036854775807 i))
          (set-idx v i 0) (set i (+ i 1)))
        (return v))))",
                       invariant);
  };
  const std::string length = "(== (len v) (len a))";
  EXPECT_THAT(text_at(only_diagnostic(fill("(<= 0 i)")), "/help"), HasSubstr(length));
  EXPECT_THAT(text_at(only_diagnostic(fill(length)), "/help"), HasSubstr("(invariant (<= 0 i))"));
}

TEST(Diagnostics, ListTheGoalsThatAssumeThisOne) {
  const json::value found =
      only_diagnostic(int_function("(ensures (> r 0))", "(assert (> x 0)) (return x)"));
  ASSERT_THAT(found.at("dependents").as_array(), SizeIs(1));
  EXPECT_THAT(text_at(found, "/dependents/0"), HasSubstr("spec f/"));
}

TEST(Diagnostics, NameTheQuantifiersThatUsedTheBudget) {
  Workspace space(R"(
    (ghost-fn g ((s (iset int)) (n int)) bool (body (contains s n)))
    (lemma runaway (params (s (iset int)))
      (requires (g s 1) (forall ((a int) (b int))
        (=> (and (g s a) (g s b)) (and (g s (+ a b)) (g s (+ (* 3 a) (* 5 b)))))))
      (ensures (g s 0)) (body)))");
  space.use_solvers({kZ3 + ", with: {first_budget: 50000, budget: 50000}"});
  const json::value found = space.diagnostics().at(0);
  EXPECT_EQ(text_at(found, "/status"), "out of budget");
  EXPECT_THAT(text_at(found, "/notes"), HasSubstr("lemma runaway/3.2@"));
  EXPECT_THAT(text_at(found, "/notes"), HasSubstr("`(forall ((a int) (b int))"));
  EXPECT_THAT(text_at(found, "/help"), HasSubstr("the `forall` on line 5"));
}

TEST(Vacuity, AContradictoryRequiresIsOneWarningAlsoFromTheCache) {
  const Workspace space(
      int_function("(requires (> x 0) (< x 0)) (ensures (> r 5) (< r 5))", "(return x)"));
  for (int run = 0; run < 2; ++run) {
    const json::array found = space.diagnostics();
    ASSERT_THAT(found, SizeIs(1));
    EXPECT_EQ(text_at(found[0], "/code"), "W-VACUOUS");
  }
  EXPECT_EQ(space.verify().exit_code, 0);
}

TEST(Vacuity, ACallThatCantReturnIsReported) {
  const json::value found = only_diagnostic(R"(
    (spec never (params) (returns (r i64)) (ensures (> r 0) (< r 0)) (effects panic))
    (def never (body (panic "no")))
    (spec f (params) (returns (r i64)) (ensures (== r 7)) (effects panic))
    (def f (body (let ((n i64)) (call never)) (return n))))");
  EXPECT_EQ(text_at(found, "/code"), "W-VACUOUS");
  EXPECT_THAT(text_at(found, "/node"), HasSubstr("def f/"));
}

TEST(Vacuity, UnreachableCodeAndProofsByContradictionAreNotReported) {
  const Workspace space(
      int_function("(requires (> x 0)) (ensures (> r 0))",
                   "(if (< x 0) (block (assert false) (call absurd x) (return -1)) (return x))") +
      R"((lemma absurd (params (n int)) (requires (> n 0) (< n 0)) (ensures false) (body))
      (lemma user (params (n int)) (requires (> n 0)) (ensures (>= n 0))
        (body (if (< n 0) (call absurd n) (block)))))");
  EXPECT_THAT(space.diagnostics(), IsEmpty());
}

TEST(Diagnostics, DoNotGuessAtALengthThatAPredicateHolds) {
  const json::value found = only_diagnostic(R"(
    (ghost-fn four ((s (seq int))) bool (body (== (len s) 4)))
    (spec f (params (x i64)) (returns) (effects alloc))
    (def f (body (let-mut v (vec i64) (seq-build 4 (fn (k) 0))) (let-mut i i64 0)
      (while (< i 4) (invariant (four v)) (invariant (<= 0 i)) (decreases (- 4 i))
        (set-idx v i 0) (set i (+ i 1)))
      (assert (exists ((n int)) (== (+ n n) 1)))
      (return))))");
  EXPECT_THAT(text_at(found, "/help"), ::testing::Not(HasSubstr("(len v)")));
}

TEST(Levels, AProvedModuleIsL3WithAFullReport) {
  const Workspace space(int_function("(ensures (== r x))", "(return x)"));
  const json::object report = space.report();
  EXPECT_EQ(report.at("level"), "L3-S");
  EXPECT_EQ(report.at("unsigned_specs"), json::array({"f"}));
  EXPECT_THAT(report.at("solver_trusted").as_array(), SizeIs(1));
  EXPECT_THAT(report.at("axioms").at("core").as_array(), SizeIs(33));
  EXPECT_THAT(text_at(report, "/solver"), HasSubstr("Z3"));
}

TEST(Levels, ATestedEnsuresStillAllowsL2) {
  const Workspace space(counter());
  const ProcessResult result = space.verify({"--level", "L2"});
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_THAT(result.out, HasSubstr("m.b17: reached L2-S: 1 tested, 0 neither proved nor tested, 0 "
                                    "refuted, 0 proofs that don't count for L2\n"));
  EXPECT_EQ(space.verify({"--level", "L3"}).exit_code, 1);
  EXPECT_EQ(text_at(space.report(), "/tested/0/inputs"), "100");
}

TEST(Levels, AProofThatRestsOnATestedGoalDoesntCount) {
  const json::object report =
      Workspace(
          counter("(assert (== i x)) (return (+ (- i 1) 1))") +
          int_function("(requires (== x 3))", "(let ((y i64)) (call f x)) (return (/ 1 y))", "g"))
          .report();
  EXPECT_EQ(report.at("level"), "L1");
  EXPECT_THAT(text_at(report, "/uncounted"), HasSubstr("POST"));
  EXPECT_THAT(text_at(report, "/may_abort"), HasSubstr("DIV"));
  EXPECT_THAT(text_at(report, "/may_abort"), Not(HasSubstr("OVERFLOW")));
}

TEST(Levels, ARefutedGoalOrAnUnprovedLemmaIsL0) {
  const json::object refuted = Workspace(int_function("(ensures (> r 0))", "(return x)")).report();
  EXPECT_EQ(refuted.at("level"), "L0");
  EXPECT_EQ(text_at(refuted, "/refuted/0/def"), "f");
  const json::object lemma =
      Workspace("(lemma l (params (s (iset int))) (ensures (contains s 0)) (body))").report();
  EXPECT_EQ(lemma.at("level"), "L0");
}

TEST(Levels, ASpecWithNoDefIsAdmittedAndNeverL3) {
  const Workspace space(
      "(spec later (params) (returns (r i64)) (ensures (> r 0)) (effects))" +
      int_function("(ensures (> r 0))", "(let ((y i64)) (call later)) (return y)"));
  EXPECT_THAT(space.verify().out, HasSubstr("E-NO-DEF"));
  EXPECT_EQ(space.verify({"--level", "L3", "--certificate", "c.json"}).exit_code, 1);
  EXPECT_EQ(space.report().at("admitted"), json::array({"later"}));
  EXPECT_THAT(space.report().at("uncounted").as_array(), SizeIs(1));
  EXPECT_EQ(text_at(space.read_json("c.json"), "/defs/0/status"), "conditional");
}

TEST(Certificate, ListsAllThatADefRestsOn) {
  const Workspace space(
      "(lemma fact (params (n int)) (ensures (<= n n)) (body (call law_le_refl n)))" +
      int_function("(ensures (== r x))", "(call fact x) (return x)", "inner") +
      int_function("(ensures (>= r x))", "(let ((y i64)) (call inner x)) (return y)"));
  EXPECT_EQ(space.verify({"--certificate", "c.json"}).exit_code, 0);
  const json::value record = space.read_json("c.json").at("defs").at(1);
  EXPECT_EQ(record.at("status"), "verified");
  EXPECT_EQ(record.at("rests_on").at("callees"), json::array({"inner"}));
  EXPECT_EQ(record.at("rests_on").at("lemmas"), json::array({"fact"}));
  EXPECT_THAT(text_at(record, "/rests_on/axioms"), HasSubstr("law_le_refl"));
  EXPECT_THAT(record.at("rests_on").at("unsigned_specs").as_array(), SizeIs(2));
}

TEST(Command, RequireSignedNeverPassesWithoutASignaturesStage) {
  Workspace space(int_function("", "(return x)"));
  space.use_solvers({kZ3});
  EXPECT_EQ(space.verify({"--require-signed"}).exit_code, 2);
}

TEST(Command, DumpedGoalsRunInOtherSolvers) {
  const Workspace space(R"((lemma l (params (s (seq int))) (requires (> (len s) 0))
    (ensures (== (idx (concat s s) 0) (idx s 0))) (body)))");
  EXPECT_THAT(space.verify({"--dump-smt", "smt"}).out, HasSubstr("3 goals, 3 proved"));
  std::size_t files = 0;
  for (const auto& file : std::filesystem::directory_iterator(space / "smt")) {
    ++files;
    for (const char* solver : {"z3", "cvc5"}) {
      if (!find_program(solver)) continue;
      EXPECT_EQ(run_process({.command = {solver, file.path()}}).out, "unsat\n") << solver;
    }
  }
  EXPECT_EQ(files, 3);
}

TEST(Command, MergedShardsEqualASingleRun) {
  const Workspace space(counter());
  space.write("n.b17", testing::module_text(int_function("", "(return (+ x 1))")));
  space.write("o.b17", "(module");
  for (const char* format : {"text", "sarif"}) {
    const std::vector<std::string> whole{"verify", ".", "--no-cache", "--format", format};
    for (const std::string shard : {"1", "2"}) {
      std::vector<std::string> part = whole;
      part.insert(part.end(), {"--shard", shard + "/2"});
      space.write(shard + ".json", space.run(part).out);
    }
    const ProcessResult merged = space.run({"merge", "2.json", "1.json"});
    EXPECT_EQ(merged.exit_code, 1) << merged.err;
    EXPECT_EQ(merged.out, space.run(whole).out);
    EXPECT_THAT(merged.out, HasSubstr("E-PROOF-OVERFLOW"));
    EXPECT_THAT(merged.out, HasSubstr("E-PARSE-001"));
  }
}

}  // namespace
}  // namespace b17::verifier
