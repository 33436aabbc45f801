// `verify --proofs` and `recheck`, as a user runs them.
#include <fmt/core.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "b17/fixture.hpp"
#include "b17/infix.hpp"
#include "b17/support/json.hpp"

namespace b17::testing {
namespace {

using ::testing::AnyOf;

constexpr std::string_view kItems = R"(
fn largest(values: &[i64]) -> i64
  requires len(values) > 0
  ensures forall k in 0..len(values) :: values[k] <= result
{
  var best = values[0];
  var i = 1;
  while i < len(values) invariant forall k in 0..i :: values[k] <= best {
    if values[i] > best { best = values[i]; }
    i += 1;
  }
  return best + 0;
}
lemma positive(s: seq<int>)
  requires len(s) > 4242, forall k in 0..len(s) :: s[k] > 0
  ensures s[1] > 0 {}
)";

std::string replaced(std::string text, std::string_view old, std::string_view with) {
  EXPECT_THAT(text, HasSubstr(old));
  for (auto at = text.find(old); at != std::string::npos; at = text.find(old, at + with.size())) {
    text.replace(at, old.size(), with);
  }
  return text;
}

class SavedProofs : public ::testing::Test {
 protected:
  SavedProofs() {
    folder.write("a.babel", infix_text(kItems));
    const ProcessResult saved = b17c("verify --proofs a.json a.babel");
    EXPECT_EQ(saved.exit_code, 0) << saved.out << saved.err;
    proofs = read_file(folder / "a.json");
  }

  ProcessResult b17c(std::string_view words) const {
    return run_b17c(split(words, ' '), "", folder.path());
  }
  void edit(std::string_view old, std::string_view with) const {
    folder.write("a.babel", replaced(read_file(folder / "a.babel"), old, with));
  }
  // `ITEM FAMILY: REASON` for each goal that is not confirmed.
  std::vector<std::string> unconfirmed(const std::string& flags = "") const {
    const ProcessResult result = b17c("recheck --format json a.babel a.json " + flags);
    const json::value printed = parse_json(result.out, result.err);
    std::vector<std::string> found;
    for (const json::value& goal : printed.at_pointer("/files/0/goals").as_array()) {
      if (goal.at("confirmed").as_bool()) continue;
      const auto text = [&](const char* key) { return goal.at(key).as_string().c_str(); };
      found.push_back(fmt::format("{} {}: {}", text("item"), text("family"), text("reason")));
    }
    EXPECT_EQ(result.exit_code, found.empty() ? 0 : 1);
    return found;
  }
  // A pipeline whose stage `name` is a shell script that reads SMT-LIB.
  void plant_solver(std::string_view name, const std::string& script) const {
    const std::string path = folder.write("solver", "#!/bin/sh\nquery=$(cat)\n" + script + "\n");
    std::filesystem::permissions(path, std::filesystem::perms::owner_all);
    folder.write("planted.yaml", fmt::format(R"(extends: default
stages:
  - {{use: smt-process, as: {}, with: {{command: ./solver, version_arguments: []}}}}
  - {{use: recheck, with: {{timeout: 2}}}}
)",
                                             name));
  }

  TemporaryFolder folder;
  std::string proofs;
};

TEST_F(SavedProofs, CheckAgainWithAnySolverOrSeed) {
  for (const char* flags : {"", "--solver z3", "--seed 7 -j 1", "--pipeline cvc5"}) {
    EXPECT_THAT(unconfirmed(flags), IsEmpty()) << flags;
  }
  EXPECT_THAT(b17c("recheck --solver z4 a.babel a.json").err,
              HasSubstr("no stage in the role `solver` is called `z4`"));
}

// Under this seed cvc5 runs out of budget on the invariant about multisets.
TEST_F(SavedProofs, OutlastAnUnluckySeed) {
  folder.write("merge.babel",
               read_file(testing::source_path("suite/b17-2/accept/merge_sorted.babel")));
  ASSERT_EQ(b17c("verify --proofs merge.json merge.babel").exit_code, 0);
  const ProcessResult result = b17c("recheck --seed 1 merge.babel merge.json");
  EXPECT_EQ(result.exit_code, 0) << result.out << result.err;
}

TEST_F(SavedProofs, CheckAgainWithoutZ3TheSettlerOrTheCache) {
  std::filesystem::remove_all(folder / ".b17c");
  // A sanitized build's leak check would start llvm-symbolizer, which links Z3.
  const ProcessResult result =
      run_process({.command = {host_path(), "recheck", "a.babel", "a.json"},
                   .folder = folder.path(),
                   .environment = {{"LD_DEBUG", "files"}, {"ASAN_OPTIONS", "detect_leaks=0"}}});
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_THAT(result.err, AllOf(HasSubstr("libcvc5"), Not(HasSubstr("libz3")),
                                Not(HasSubstr("settle.so")), Not(HasSubstr("verifier.so"))));
  EXPECT_FALSE(std::filesystem::exists(folder / ".b17c"));
}

TEST_F(SavedProofs, AreTheSameBytesWithAnyCacheJobsOrNames) {
  EXPECT_THAT(proofs, AllOf(HasSubstr("\"instances\""), HasSubstr("\"keep\"")));
  EXPECT_EQ(b17c("verify --proofs - a.babel").out, proofs);
  edit("largest", "top");
  edit("values", "v");
  edit("  ", "\n ");
  EXPECT_EQ(b17c("verify --no-cache -j 1 --proofs - a.babel").out, proofs);
  EXPECT_THAT(unconfirmed(), IsEmpty());
}

TEST_F(SavedProofs, SurviveAnEditButForTheGoalsThatItChanges) {
  edit("best + 0", "best * 1 - 0");
  EXPECT_THAT(unconfirmed(), ElementsAre("largest POST: the file has no proof of it"));
}

TEST_F(SavedProofs, SurviveAnEditOfTheContract) {
  edit("values[k] <= result", "values[k] - 1 < result");
  EXPECT_THAT(unconfirmed(), ElementsAre("largest POST: the file has no proof of it"));
}

TEST_F(SavedProofs, StillServeWithAByteOrderMarkAndCarriageReturns) {
  folder.write("a.json", "\xEF\xBB\xBF" + replaced(proofs, "\n", "\r\n"));
  EXPECT_THAT(unconfirmed(), IsEmpty());
}

TEST_F(SavedProofs, ABadEntryCostsOnlyItsGoal) {
  json::value file = parse_json(proofs, "proofs");
  for (auto& entry : file.at("goals").as_object()) {
    if (!entry.value().as_object().contains("instances")) continue;
    const std::vector<std::pair<const char*, const char*>> faults{
        {"{}", "does not prove it"},
        {"7", "malformed"},
        {R"({"strategy": "trust me"})", "unknown strategy"},
        {R"({"strategy": "bit-vectors"})", "does not apply"}};
    for (const auto& [fault, reason] : faults) {
      entry.value() = parse_json(fault, "fault");
      folder.write("a.json", one_line_json(file));
      EXPECT_THAT(unconfirmed(), ElementsAre(HasSubstr(reason)));
    }
    return;
  }
  FAIL() << "no proof has an instance";
}

TEST_F(SavedProofs, NoChoiceOfGuessesMakesALoopEnd) {
  folder.write("a.babel", infix_text("fn spin(n: i64) { var i = 0; while i < n { i += 1; } }"));
  proofs = b17c("verify --proofs - a.babel").out;
  edit("i += 1;", "i += 0;");
  for (const char* keep : {"[]", "[0,1,2,3,4,5,6,7,8,9]", "[4000000000,3,3,1]"}) {
    json::value file = parse_json(proofs, "proofs");
    file.at("guesses").at(0).at("keep") = parse_json(keep, "keep");
    folder.write("a.json", one_line_json(file));
    EXPECT_THAT(unconfirmed(), ::testing::Contains(AnyOf(HasSubstr("TERM"), HasSubstr("INV-"))))
        << keep;
  }
}

TEST_F(SavedProofs, AnotherKindOfFileIsBadUsage) {
  const std::vector<std::pair<std::string, const char*>> files{
      {"", "a.json:1: not valid JSON"},
      {proofs.substr(0, proofs.size() / 2), "not valid JSON"},
      {std::string(100'000, '['), "not valid JSON"},
      {"[]", "this is no proof file"},
      {replaced(proofs, "\"version\":1", "\"version\":2"), "version 1"},
      {replaced(proofs, "\"keep\":[", "\"keep\":[-1,"), "malformed"}};
  for (const auto& [text, cause] : files) {
    folder.write("a.json", text);
    const ProcessResult result = b17c("recheck a.babel a.json");
    EXPECT_EQ(result.exit_code, 2);
    EXPECT_THAT(result.err, HasSubstr(cause));
  }
  std::filesystem::resize_file(folder / "a.json", 33U << 20U);
  EXPECT_EQ(b17c("recheck a.babel a.json").exit_code, 2);
}

TEST_F(SavedProofs, ASolverThatProvesEverythingIsExposed) {
  plant_solver("z3", "echo unsat");
  edit("s[1] > 0", "s[1] > 1");
  const ProcessResult lied = b17c("verify --pipeline planted.yaml --proofs a.json a.babel");
  EXPECT_EQ(lied.exit_code, 0);
  EXPECT_THAT(lied.out,
              ::testing::ContainsRegex("POST lemma positive.*: found no proof that checks again"));
  EXPECT_THAT(unconfirmed("--pipeline planted.yaml"),
              ::testing::Contains("positive POST: the file has no proof of it"));
  const ProcessResult judged = b17c("recheck --pipeline planted.yaml --solver z3 a.babel a.json");
  EXPECT_EQ(judged.exit_code, 3);
  EXPECT_THAT(judged.err, HasSubstr("proves a false claim"));
}

TEST_F(SavedProofs, ASolverThatHangsOrCrashesCostsOnlyItsGoal) {
  folder.write("a.babel", infix_text("lemma a(x: int) requires x > 4242 ensures x > 0 {}\n"
                                     "lemma b(x: int) requires x > 7 ensures x > 0 {}"));
  for (const std::string fault : {"exec sleep 100", "kill -9 $$"}) {
    plant_solver("frail", "case $query in *4242*) " + fault + ";; esac\necho \"$query\" | z3 -in");
    EXPECT_THAT(unconfirmed("--pipeline planted.yaml --solver frail"),
                ElementsAre(HasSubstr("a POST: the solver failed")));
  }
}

TEST_F(SavedProofs, AreKeptWhenTheFileNoLongerPassesCheck) {
  edit("return best", "return worst");
  EXPECT_EQ(b17c("verify --proofs a.json a.babel").exit_code, 1);
  EXPECT_EQ(read_file(folder / "a.json"), proofs);
  EXPECT_EQ(b17c("recheck a.babel a.json").exit_code, 1);
}

TEST_F(SavedProofs, AreNeverTakenForAProgram) {
  EXPECT_THAT(b17c("verify --proofs a.babel a.babel").err, HasSubstr("would overwrite a.babel"));
  EXPECT_THAT(b17c("recheck a.json a.babel").err, HasSubstr("the last argument must be"));
  EXPECT_THAT(unconfirmed(), IsEmpty());
}

TEST_F(SavedProofs, CoverWhatAModuleRestsOn) {
  folder.write("p/b17.yaml", "version: 2\nmodules: [{name: low}, {name: high}]\n");
  const auto write_low = [&](const std::string& definition) {
    folder.write("p/low.babel",
                 "module low purpose \"A test.\";\n"
                 "pub spec one() -> i64 ensures result == 1;\n" +
                     definition);
  };
  write_low("def one { return 1; }");
  folder.write("p/high.babel", R"(module high purpose "A test."; use low; use std.math;
      fn two() -> i64 ensures result == 2 { return math.max(low.one(), 2); })");
  EXPECT_EQ(b17c("verify --proofs p.json p").exit_code, 0);
  const ProcessResult assumed = b17c("recheck p p.json");
  EXPECT_EQ(assumed.exit_code, 0);
  EXPECT_THAT(assumed.out, HasSubstr("std.math.max"));
  const ProcessResult whole = b17c("recheck --with-std p/high.babel p.json");
  EXPECT_EQ(whole.exit_code, 0);
  EXPECT_THAT(whole.out, Not(HasSubstr("assumes")));
  for (const auto& [definition, cause] :
       {std::pair("def one { return 5; }", "not confirmed: POST"), {"", "`one` has no def"}}) {
    write_low(definition);
    const ProcessResult broken = b17c("recheck p/high.babel p.json");
    EXPECT_EQ(broken.exit_code, 1);
    EXPECT_THAT(broken.out, HasSubstr(cause));
  }
}

TEST(ShippedProofs, AreNotStale) {
  const ProcessResult result =
      run_b17c({"recheck", source_path("library/core.b17"), source_path("library/std"),
                source_path("library/proofs.json")});
  EXPECT_EQ(result.exit_code, 0) << "run scripts/prove-library\n" << shorten(result.out, 2000);
}

}  // namespace
}  // namespace b17::testing
