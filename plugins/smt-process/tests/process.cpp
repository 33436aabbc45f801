#include "b17/support/process.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "b17/solver_contract.hpp"

namespace b17::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

std::vector<std::string> installed_dialects() {
  std::vector<std::string> stages;
  for (const std::string name : {"z3", "cvc5"}) {
    if (!find_program(name)) continue;
    stages.push_back(
        fmt::format("{{use: smt-process, with: {{command: {0}, dialect: {0}}}}}", name));
  }
  return stages;
}

INSTANTIATE_TEST_SUITE_P(Dialects, SolverContract, ::testing::ValuesIn(installed_dialects()));
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(SolverContract);

TEST(Process, HasBothDialectsToTest) {
  if (installed_dialects().size() < 2) GTEST_SKIP() << "z3 or cvc5 is not on PATH";
  EXPECT_THAT(LoneSolver(installed_dialects().front())->version(), HasSubstr("Z3"));
}

// A shell script in the place of a solver.
class Script : public ::testing::Test {
 protected:
  std::string stage(const std::string& script, const std::string& options = {}) {
    return fmt::format("{{use: smt-process, with: {{command: sh, arguments: ['{}'], {}}}}}",
                       folder.write("solver.sh", script), options);
  }
  smt::Answer answer_of(const std::string& script, const std::string& options = {}) {
    return LoneSolver(stage(script, options))->solve(query, {});
  }

  TemporaryFolder folder;
  smt::Query query = pigeonhole(2);
};

TEST_F(Script, ProvesOnlyByACleanUnsat) {
  const std::vector<std::pair<std::string, std::string>> faults = {
      {"echo 'I am sure it is unsat'", "`I`, which is no answer"},
      {"echo unsatisfiable", "no answer"},
      {"echo '(error \"no such sort\")'; echo unsat", "no such sort"},
      {"echo unsat; echo '(error \"too late\")'", "too late"},
      {"echo unsupported; echo unsat", "`unsupported`"},
      {"echo unsat; echo sat", "two answers"},
      {"echo unsat; echo unsat", "two answers"},
      {"echo unsat; echo '(more)'", "no answer"},
      {"echo 'unsat ('", "not SMT-LIB"},
      {"echo ')unsat'", "not SMT-LIB"},
      {"echo '\"'; echo unsat", "not SMT-LIB"},
      {"echo '; unsat'", "without an answer"},
      {"echo unsat; exit 1", "exited with code 1"},
      {"echo unsat; echo oops >&2; kill -9 $$", "died: Killed; it logged `oops`"},
      {"yes unsat", "more than 16 MiB"},
  };
  for (const auto& [script, cause] : faults) {
    const smt::Answer answer = answer_of(script);
    EXPECT_EQ(answer.status, smt::Status::Error) << script;
    EXPECT_THAT(answer.detail, HasSubstr(cause)) << script;
  }
  EXPECT_THAT(answer_of("printf '\\033[2J'").detail, Not(HasSubstr("\033")));
  EXPECT_EQ(answer_of("printf 'success\\r\\n; a (comment\\r\\nunsat\\r\\n'").status,
            smt::Status::Proved);
}

TEST_F(Script, ReadsUnitsAndValues) {
  const std::string counted = "units_command: (stats), units_key: ':spent', budget: 50";
  EXPECT_EQ(answer_of("echo 'unknown (:other 9 :spent 49)'", counted).status, smt::Status::GaveUp);
  EXPECT_EQ(answer_of("echo 'unknown (:spent 50)'", counted).status, smt::Status::OutOfBudget);
  EXPECT_THAT(answer_of("echo unsat", counted).detail, HasSubstr("reported no `:spent`"));

  query.watched = {query.claim, query.claim, query.claim};
  EXPECT_THAT(answer_of("echo 'sat (((f (- 1)) (- 4)) (|a ) b| true) ((- 2) (+ 1 2)))'").values,
              ElementsAre(Integer(-4), Integer(1), std::nullopt));
  EXPECT_EQ(answer_of("echo 'sat ((x 1))'").status, smt::Status::Error);
  EXPECT_EQ(answer_of("echo 'unsat (error \"no model\")'; exit 1").status, smt::Status::Proved);
  EXPECT_EQ(answer_of("echo '(error \"bad\") unsat'; exit 1").status, smt::Status::Error);
}

TEST_F(Script, GetsTheRungsBudgetAndSeed) {
  LoneSolver solver(
      stage(fmt::format("{{ echo \"$@\"; cat; }} > '{}'; echo unknown", folder / "got"),
            "preamble: '(all {seed})', logic: UFLIA, rungs: [{budget: 5}, {name: deep, "
            "budget: 77, arguments: ['-b{budget}', '$HOME;'], preamble: (deep)}]"));
  EXPECT_EQ(solver->rungs().back().name, "deep");
  EXPECT_EQ(solver->solve(query, {.rung = 1, .seed = 3}).status, smt::Status::GaveUp);
  EXPECT_THAT(read_file(folder / "got"),
              AllOf(::testing::StartsWith("-b77 $HOME;\n(all 3)\n(deep)\n(set-logic UFLIA)\n"),
                    HasSubstr("(check-sat)")));
}

TEST_F(Script, HasANewFingerprintOnceEdited) {
  const std::string before = LoneSolver(stage("echo sat"))->fingerprint();
  EXPECT_NE(LoneSolver(stage("echo unsat"))->fingerprint(), before);
}

TEST(Process, RefusesBadOptions) {
  const auto refusal = [](const std::string& options) {
    return refusal_of("{use: smt-process, with: {" + options + "}}");
  };
  EXPECT_THAT(refusal("dialect: z3"), AllOf(HasSubstr("solver.yaml:2"), HasSubstr("`command`")));
  EXPECT_THAT(refusal("command: 'z3 -in'"), HasSubstr("`arguments`"));
  EXPECT_THAT(refusal("command: ./solver.yaml"), HasSubstr("no executable"));
  EXPECT_THAT(refusal("command: sh, dialect: yices"), HasSubstr("generic"));
  EXPECT_THAT(refusal("command: sh, rungs: []"), HasSubstr("is empty"));
  EXPECT_THAT(refusal("command: sh, rungs: [{budgit: 1}]"), HasSubstr("budget"));
  EXPECT_THAT(refusal("command: sh, units_command: (stats)"), HasSubstr("units_key"));
}

}  // namespace
}  // namespace b17::testing
