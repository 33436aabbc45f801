// What the workbench finds in flawed specs, and leaves alone in sound ones.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cstdlib>
#include <filesystem>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "b17/kit/roles/workbench.hpp"
#include "b17/support/text.hpp"
#include "run.hpp"

namespace b17::spec {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

std::string flawed(const std::string& name) {
  return testing::source_path("suite/flawed/" + name + ".b17");
}

std::string spec_of_x(std::string_view clauses, std::string_view body = "") {
  return fmt::format("(spec f (params (x i64)) (returns (r i64)) {} (effects)) {}", clauses,
                     body.empty() ? "" : fmt::format("(def f (body {}))", body));
}

struct Flaw {
  std::string file;
  std::vector<std::string> command;
  std::string finding;
};

const std::vector<Flaw> kFlaws = {
    {"sort_without_permutation",
     {"vacuity"},
     "FINDING: a def that always returns r = (seq-lit) meets"},
    {"sort_without_permutation", {"mutants", "sort"}, "FINDING: lets through, line 30: (set-idx"},
    {"max_without_membership", {"vacuity"}, "always returns r = 9223372036854775807 meets it"},
    {"contradictory_requires", {"vacuity"}, "FINDING: no input meets its requires"},
    {"contradictory_requires", {"witness", "element"}, "FINDING: no input meets the requires"},
    {"E-NO-DEF-minimum-of-nothing", {"witness", "min"}, "a = (seq-lit)\n  FINDING: no result"},
    {"E-NO-DEF-magnitude-out-of-range",
     {"witness", "abs"},
     "x = -9223372036854775808\n  FINDING: no result"},
    {"exists_with_implication", {"vacuity"}, "(== r (idx a k))))\n    FINDING: forbids nothing"},
    {"exists_with_implication", {"vacuity"}, "always returns r = -9223372036854775808 meets it"},
    {"dedup_may_keep_repeats", {"vacuity"}, "FINDING: a def that just returns r = a meets it"},
    {"search_may_give_up", {"vacuity"}, "FINDING: a def that always returns r = -1 meets it"},
    {"gap_between_cases",
     {"witness", "shipping"},
     "order = 5000\n  allows fee = 0\n  FINDING: also allows"},
    {"gap_between_cases", {"mutants", "shipping"}, "the def gives `ok 0` and the mutant `ok 490`"},
    {"insert_may_lose_keys", {"witness", "insert"}, "FINDING: also allows grown = (node (leaf) "},
};

TEST(Flawed, EachIsCaught) {
  std::set<std::string> caught;
  for (Flaw flaw : kFlaws) {
    flaw.command.insert(flaw.command.begin() + 1, {flawed(flaw.file), "--format", "text"});
    const Output output = run_spec(flaw.command);
    EXPECT_EQ(output.exit, 1) << flaw.file;
    EXPECT_THAT(output.text, HasSubstr(flaw.finding));
    caught.insert(flawed(flaw.file));
  }
  EXPECT_THAT(testing::programs_in("suite/flawed"),
              ::testing::AllOf(::testing::SizeIs(10), ::testing::ElementsAreArray(caught)));
}

// The findings of one file, as `module.spec`.
std::set<std::string> specs_with_findings(const std::string& path, bool with_mutants) {
  std::set<std::string> names;
  const ModulePtr module = testing::load_file(path);
  const auto note = [&](std::string_view spec) {
    names.insert(fmt::format("{}.{}", module->name(), spec));
  };
  std::string spec;
  for (const auto& line :
       split(run_spec({"vacuity", path, "--no-lemmas", "--format", "text"}).text, '\n')) {
    if (line.starts_with("spec ")) spec = line.substr(sizeof "spec");
    if (line.find("FINDING") != std::string::npos) note(spec);
    EXPECT_THAT(line, Not(HasSubstr("no input was found"))) << spec;
  }
  for (const Item* item : module->own_items()) {
    for (const std::string command : {"witness", "mutants"}) {
      if (item->kind != Kind::Spec || (command == "mutants" && !with_mutants)) continue;
      const Output output = run_spec({command, path, std::string(item->name)});
      EXPECT_LE(output.exit, 1) << output.text;
      if (output.exit == 1) note(item->name);
    }
  }
  return names;
}

// B17_ALL_SPECS=1 adds the larger programs, without their mutants.
TEST(Suite, ItsReadmeExplainsExactlyTheFindings) {
  const std::string readme = read_file(testing::source_path("suite/README.md"));
  std::vector<std::string> folders{"accept", "self", "cases/accept"};
  if (std::getenv("B17_ALL_SPECS") != nullptr) folders.emplace_back("b17-1/accept");
  for (const std::string& folder : folders) {
    for (const std::string& path : testing::programs_in("suite/" + folder)) {
      const std::set<std::string> found = specs_with_findings(path, folder != "b17-1/accept");
      const ModulePtr module = testing::load_file(path);
      for (const Item* item : module->own_items()) {
        const std::string name = fmt::format("{}.{}", module->name(), item->name);
        EXPECT_EQ(readme.find("`" + name + "`") != std::string::npos, found.contains(name)) << name;
      }
    }
  }
}

TEST(Vacuity, ShowsWhatEachClauseForbids) {
  const Output output =
      run_on(spec_of_x("(requires (> x 3)) (ensures (> r x) (> x 0))") +
                 "(lemma l (params (s (iset int))) (requires (contains s 2)) (body))",
             "vacuity");
  EXPECT_EQ(output.exit, 1);
  EXPECT_THAT(output.text, ::testing::StartsWith("[\n {\n  \"item\": \"f\""));
  EXPECT_EQ(output.at("/0/requires"), R"({"verdict":"satisfiable","by":"input","input":["4"]})");
  EXPECT_EQ(output.at("/0/ensures/0/clause"), "(> r x)");
  EXPECT_EQ(output.at("/0/ensures/0/trivial"), "false");
  EXPECT_EQ(output.at("/0/ensures/0/false_at"), R"({"input":["4"],"output":["0"]})");
  EXPECT_EQ(output.at("/0/ensures/1/trivial"), "true");
  EXPECT_THAT(output.at("/1/requires/input/0"), ::testing::StartsWith("(iset-lit"));
  EXPECT_EQ(output.at("/1/ensures"), "[]");
}

TEST(Vacuity, AsksASolverWhereTestsCannotTell) {
  const Output output = run_on(
      spec_of_x("(requires (== (* 7 x) 8638413)) (ensures (!= (- r x) (* 1000 1000)))"), "vacuity");
  EXPECT_EQ(output.at("/0/requires"),
            R"({"verdict":"satisfiable","by":"solver","input":["1234059"]})");
  EXPECT_EQ(output.at("/0/ensures/0/false_at/output/0"), "2234059");
}

TEST(Vacuity, AClauseMayOweItsValueToAnEarlierOne) {
  const Output output = run_on(R"((spec f (params) (returns (r (vec i64)))
    (requires (forall ((r int)) (>= (* r r) 0)))
    (ensures (> (len r) 0) (>= (idx r 0) (idx r 0))) (effects)))",
                               "vacuity");
  EXPECT_EQ(output.at("/0/ensures/0/trivial"), "false");
  EXPECT_EQ(output.at("/0/ensures/1/trivial"), "true");
}

TEST(Vacuity, AProofByContradictionIsNoFinding) {
  const std::string lemma = "(lemma l (params (x int)) (requires (< x x)) (ensures {}) (body))";
  const Output intended = run_on(fmt::format(fmt::runtime(lemma), "false"), "vacuity");
  EXPECT_EQ(intended.at("/0/requires/verdict"), "vacuous");
  EXPECT_EQ(intended.exit, 0);
  EXPECT_EQ(run_on(fmt::format(fmt::runtime(lemma), "(> x 1)"), "vacuity").exit, 1);
}

TEST(Vacuity, ASolversModelIsNotTakenForAnInput) {
  const Output output = run_on(
      "(spec f (params (v (vec i64))) (returns) (requires (< (occurrences v 0) 0)) (effects))",
      "vacuity");
  EXPECT_NE(output.at("/0/requires/verdict"), "satisfiable");
}

TEST(Vacuity, DrawsNoConclusionFromAGhostFnThatNeverEnds) {
  const Output output =
      run_on("(ghost-fn g ((n int)) int (decreases n) (body (if (== n 0) (+ 1 (g 0)) 0))) " +
                 spec_of_x("(requires (> (g 0) x))"),
             "vacuity");
  EXPECT_EQ(output.at("/0/requires/verdict"), "unknown");
}

TEST(TrivialSolutions, AConstantThatFailsOnOneInputIsNone) {
  const auto solutions = [](std::string_view clause) {
    return run_on(spec_of_x(fmt::format("(ensures {})", clause)), "vacuity").at("/0/shortcuts");
  };
  EXPECT_EQ(solutions("(== r (* 6 7))"),
            R"([{"kind":"constant","returns":["42"],"verdict":"proved"}])");
  EXPECT_EQ(solutions("(== r (if (== (* 3 x) 3702177) 1 0))"), "[]");
  EXPECT_EQ(solutions("(<= (- r x) (- x r))"),
            R"([{"kind":"constant","returns":["-9223372036854775808"],"verdict":"proved"},)"
            R"({"kind":"do-nothing","returns":["x"],"verdict":"proved"}])");
}

TEST(Witness, ShowsThreeInputsOfASoundSpec) {
  const Output output = run_spec({"witness", testing::source_path("suite/accept/abs.b17"), "abs"});
  EXPECT_EQ(output.exit, 0);
  EXPECT_EQ(output.json().as_array().size(), 3U);
  EXPECT_EQ(output.at("/0/input"), R"(["0"])");
  EXPECT_EQ(output.at("/0/allowed"), R"(["0"])");
  EXPECT_EQ(output.at("/0/also_allowed"), "[]");
  EXPECT_EQ(output.at("/0/forbidden/0"),
            R"j({"output":["1"],"breaks":["(or (== r x) (== r (neg x)))"]})j");
  EXPECT_EQ(output.at("/0/unique"), "true");
}

TEST(Witness, FindsTheOneInputWithTwoAnswers) {
  const Output output =
      run_on(spec_of_x("(ensures (or (== r 0) (== (* 3 x) 3702177)))"), "witness", {"f"});
  EXPECT_EQ(output.exit, 1);
  EXPECT_EQ(output.at("/2/input/0"), "1234059");
  EXPECT_EQ(output.at("/2/output"), "exists");
  EXPECT_NE(output.at("/2/also_allowed"), "[]");
}

TEST(Witness, ShowsADefThatIsWrongFaultsOrNeverEnds) {
  const auto witness = [](std::string_view body) {
    return run_on(spec_of_x("(ensures (== r x))", body), "witness", {"f"});
  };
  const Output wrong = witness("(return 1)");
  EXPECT_EQ(wrong.at("/0/output"), R"(["1"])");
  EXPECT_EQ(wrong.at("/0/breaks"), R"j(["(== r x)"])j");
  const Output faulty = witness("(return (/ (* x x) x))");
  EXPECT_THAT(faulty.at("/0/outcome"), ::testing::StartsWith("err DIV"));
  const Output endless = witness("(while true (decreases 0)) (return x)");
  EXPECT_THAT(endless.at("/0/outcome"), ::testing::StartsWith("limit steps"));
  EXPECT_THAT((std::vector{wrong.exit, faulty.exit, endless.exit}), ::testing::Each(1));
}

TEST(Mutants, TouchRuntimeCodeOnlyAndSkipRepeats) {
  const Output output = run_on(R"(
    (lemma l (params (n int)) (body))
    (spec f (params (x i64)) (returns (r i64)) (ensures (== r (if (< x 0) 0 x))) (effects io))
    (def f (body (assert (< 1 2)) (call l (+ 1 2)) (ghost-let g int 5)
      (if (== x 9223372036854775807) (block) (block))
      (print x)
      (return (if (< x 0) 0 x)))))",
                               "mutants", {"f"});
  std::vector<std::string> seen;
  const json::value mutants = output.json();
  for (const json::value& mutant : mutants.as_array()) {
    seen.push_back(fmt::format(
        "{} {} {}", mutant.at("change").as_string().c_str(), one_line_json(mutant.at("killed")),
        mutant.at("killed").is_null() && !mutant.at("differs_at").is_null()));
  }
  EXPECT_THAT(
      seen,
      ElementsAre("(== x 9223372036854775807) -> (!= x 9223372036854775807) null false",
                  "9223372036854775807 -> 9223372036854775806 null false",
                  "(print x) -> (block) null true",
                  "(if (< x 0) 0 x) -> (if (< x 0) x 0) \"test\" false",
                  "(< x 0) -> (<= x 0) null false", "0 -> 1 null false", "0 -> -1 \"test\" false",
                  "0 -> 1 \"test\" false", "0 -> -1 \"test\" false"));
  EXPECT_EQ(output.at("/2/path"), "2.5");
  EXPECT_THAT(output.at("/3/goal"), ::testing::MatchesRegex("def f/2.6@.* spec f/4.1@.*"));
  EXPECT_THAT(output.at("/3/outcome"), ::testing::StartsWith("contract POST"));
  EXPECT_EQ(output.exit, 1);
}

TEST(Mutants, TheVerifierKillsWhatNoTestReaches) {
  const Output output = run_on(spec_of_x("(ensures (== r (if (== (/ x 1000) 1234) 1 0)))",
                                         "(if (== (/ x 1000) 1234) (return 1) (return 0))"),
                               "mutants", {"f"});
  EXPECT_THAT(output.text, HasSubstr(R"("killed": "verifier")"));
  EXPECT_THAT(output.text, Not(HasSubstr(R"("killed": null)")));
  EXPECT_EQ(output.exit, 0);
}

TEST(Mutants, ArePrintedOneByOneAndSayWhatQuickEffortLeftOpen) {
  // No input that can be run meets the `requires`, so the verifier alone judges.
  const std::string items = R"(
    (spec f (params (a (ref (slice i64)))) (returns (r i64))
      (requires (> (len a) 1000000000) (sorted a)) (ensures (<= r (idx a 1))) (effects))
    (def f (body (return (idx a 1)))))";
  const Output output = run_on(items, "mutants", {"f"});
  EXPECT_EQ(output.text, pretty_json(output.json(), 1) + "\n");
  EXPECT_EQ(output.at("/0/change"), "1 -> 2");
  EXPECT_EQ(output.at("/0/gave_up_early"), "true");
  EXPECT_EQ(output.at("/1/killed"), "null");
  const std::string text = run_on(items, "mutants", {"f", "--format", "text"}).text;
  EXPECT_THAT(text, ::testing::StartsWith("  undecided at quick effort, line 5: 1 -> 2\n"));
  EXPECT_THAT(
      text, ::testing::EndsWith("0 by the verifier, 1 not at all, 1 undecided at quick effort\n"));
}

TEST(Errors, AreJsonWithTheirOwnExitCodes) {
  const std::string items = spec_of_x("(ensures (> r x))", "(return x)");
  const auto expect = [](const Output& output, int exit, const std::string& why) {
    EXPECT_EQ(output.exit, exit) << output.text;
    EXPECT_THAT(output.at("/error"), HasSubstr(why));
  };
  expect(run_on(items, "witness", {"ff"}), 2, "there is no spec `ff`");
  expect(run_on(items, "mutants", {"f"}), 1, "the POST goal");
  expect(run_on(spec_of_x(""), "mutants", {"f"}), 1, "has none for `f`");
  expect(run_on(spec_of_x("(ensures y)"), "vacuity"), 1, "E-TYPE-002");
  expect(run_spec({"english", "missing.b17"}), 1, "missing.b17");
}

ChallengeRuling recheck(const ModulePtr& module, const json::value& challenge) {
  return testing::default_pipeline().get<Workbench>().recheck(module, challenge,
                                                              {.use_cache = false});
}

json::object challenge_of_f(const ModulePtr& module, const char* kind, json::value input = {}) {
  return {{"kind", kind},
          {"spec", "f"},
          {"spec_hash", module->find("f")->spec_hash},
          {"verdict", "proved"},
          {"input", std::move(input)}};
}

TEST(Challenges, ThoseThatItMakesAreUpheldWithTheSameQuery) {
  const std::string empty = flawed("E-NO-DEF-minimum-of-nothing");
  const std::string contradictory = flawed("contradictory_requires");
  for (const auto& [path, challenge] : std::vector<std::pair<std::string, json::value>>{
           {empty, run_spec({"witness", empty, "min"}).json().at_pointer("/0/challenge")},
           {contradictory,
            run_spec({"vacuity", contradictory}).json().at_pointer("/0/requires/challenge")}}) {
    const ChallengeRuling ruling = recheck(testing::load_file(path), challenge);
    EXPECT_TRUE(ruling.upheld) << ruling.reason;
    EXPECT_EQ(ruling.challenge, challenge);
    EXPECT_EQ(challenge.at("query_sha256").as_string().size(), 64U);
  }
}

TEST(Challenges, FalseOrMalformedOnesAreRefused) {
  const ModulePtr module =
      testing::load_items(spec_of_x("(requires (>= x 0)) (ensures (> r x) (> r 0))"));
  const auto no_output = [&](json::value input) {
    return challenge_of_f(module, "no-output", std::move(input));
  };
  EXPECT_TRUE(recheck(module, no_output(json::array{"9223372036854775807"})).upheld);
  json::object stale = no_output(json::array{"9223372036854775807"});
  stale["spec_hash"] = "spec0:0";
  for (const auto& [challenge, why] : std::vector<std::pair<json::value, std::string>>{
           {no_output(json::array{"5"}), "not proved that no output"},
           {no_output(json::array{"-1"}), "breaks the `requires`"},
           {no_output(json::array{"9223372036854775808"}), "does not fit"},
           {no_output(json::array{"1) false (== 1"}), "does not parse"},
           {no_output(json::array{5}), "must be an array of 1 term"},
           {no_output(nullptr), "must be an array of 1 term"},
           {challenge_of_f(module, "requires-unsatisfiable"), "not proved that no input"},
           {challenge_of_f(module, "other"), "`kind` must be"},
           {stale, "another version"},
           {json::object{{"kind", "no-output"}, {"spec", "law_le_refl"}}, "there is no spec"},
           {json::array(), "is an object"}}) {
    const ChallengeRuling ruling = recheck(module, challenge);
    EXPECT_FALSE(ruling.upheld);
    EXPECT_THAT(ruling.reason, HasSubstr(why));
  }
}

TEST(Challenges, NoneRestsOnAnUnprovedGoalOrIgnoresAPanic) {
  const auto reason = [](const std::string& items, const char* kind) {
    const ModulePtr module = testing::load_items(items);
    const ChallengeRuling ruling = recheck(module, challenge_of_f(module, kind, json::array{"0"}));
    return ruling.upheld ? "upheld" : ruling.reason;
  };
  EXPECT_THAT(
      reason("(ghost-fn g ((n int)) int (decreases n) (body (if (== n 0) (+ 1 (g 0)) 0))) " +
                 spec_of_x("(requires (> (g 0) x))"),
             "requires-unsatisfiable"),
      HasSubstr("not proved"));
  EXPECT_THAT(reason(spec_of_x("(ensures (== r (/ 1 x)))"), "no-output"),
              HasSubstr("may have no value"));
  EXPECT_THAT(
      reason("(spec f (params (x i64)) (returns) (ensures (> x 0)) (effects panic))", "no-output"),
      HasSubstr("may panic"));
}

}  // namespace
}  // namespace b17::spec
