// Every program gets its label from the real `b17c`.
#include <gmock/gmock.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "b17/stages/verifier.hpp"
#include "b17/support/files.hpp"
#include "b17/support/json.hpp"
#include "b17/support/text.hpp"
#include "programs.hpp"

namespace b17::suite {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

ProcessResult run_on(const Program& program, std::vector<std::string> arguments) {
  arguments.insert(arguments.end(),
                   {"--subset", std::string(describe(program.subset()).name), program.path()});
  return testing::run_b17c(arguments);
}

// An answer that a backstop forced doesn't count.
void expect_an_answer(const Program& program) {
  const ProcessResult result = run_on(program, {"verify", "--no-cache", "--effort", "quick"});
  EXPECT_THAT(result.exit_code, ::testing::AnyOf(0, 1)) << result.err;
  EXPECT_THAT(result.out, HasSubstr(" proved, "));
  EXPECT_THAT(result.out, ::testing::Not(HasSubstr("`timeout` or `memory`")));
}

bool is_beyond_solver(const Program& program) {
  static const std::set<std::string> kBeyondOldZ3 = {
      "b17-1/accept/discrete_logarithm.b17", "b17-1/accept/push_relabel.b17",
      "cases/accept/recursive_union.b17", "self/arithmetic.b17"};
  return kBeyondOldZ3.contains(program.name) && testing::solver_is_old();
}

class Label : public ::testing::TestWithParam<Program> {};

TEST_P(Label, IsWhatVerifySays) {
  const Program& program = GetParam();
  if (is_beyond_solver(program)) GTEST_SKIP() << "this needs Z3 5.1";
  if (program.is_open()) return expect_an_answer(program);
  const ProcessResult result = run_on(program, {"verify", "--no-cache"});
  SCOPED_TRACE(result.out + result.err);
  if (program.code().empty()) {
    EXPECT_THAT(program.name, ::testing::Not(HasSubstr("reject/")));
    EXPECT_EQ(result.exit_code, 0);
    EXPECT_THAT(error_codes(result.out, program.path()), IsEmpty());
  } else {
    EXPECT_EQ(result.exit_code, 1);
    EXPECT_THAT(error_codes(result.out, program.path()), ElementsAre(program.code()));
  }
}

INSTANTIATE_TEST_SUITE_P(Suite, Label, ::testing::ValuesIn(programs_below()),
                         [](const auto& test) { return test_name(test.param.name); });
INSTANTIATE_TEST_SUITE_P(Infix, Label, ::testing::ValuesIn(programs_below("b17-2", ".babel")),
                         [](const auto& test) { return test_name(test.param.name); });
INSTANTIATE_TEST_SUITE_P(Cost, Label, ::testing::ValuesIn(programs_below("cost", ".babel")),
                         [](const auto& test) { return test_name(test.param.name); });
INSTANTIATE_TEST_SUITE_P(Std, Label, ::testing::ValuesIn(programs_below("std", ".babel")),
                         [](const auto& test) { return test_name(test.param.name); });

class Converted : public ::testing::TestWithParam<Program> {};

TEST_P(Converted, StillVerifies) {
  if (is_beyond_solver(GetParam())) GTEST_SKIP() << "this needs Z3 5.1";
  const ProcessResult converted = testing::run_b17c({"fmt", "--to", "babel", GetParam().path()});
  ASSERT_EQ(converted.exit_code, 0) << converted.err;
  const TemporaryFolder folder;
  write_atomically(folder / "task.babel", converted.out);
  const ProcessResult result = testing::run_b17c({"verify", "--no-cache", folder / "task.babel"});
  EXPECT_EQ(result.exit_code, 0) << result.out << result.err;
}

INSTANTIATE_TEST_SUITE_P(Tasks, Converted, ::testing::ValuesIn(programs_below("accept")),
                         [](const auto& test) { return test_name(test.param.name); });
INSTANTIATE_TEST_SUITE_P(Ports, Converted, ::testing::ValuesIn(programs_below("b17-1/accept")),
                         [](const auto& test) { return test_name(test.param.name); });

void expect_proved_under_ten_seeds(const std::string& path) {
  const ProcessResult result =
      testing::run_b17c({"verify", "--no-cache", "--seeds", "10", testing::source_path(path)});
  EXPECT_EQ(result.exit_code, 0) << result.out << result.err;
}

TEST(TenSeeds, ProveTheTasks) {
  EXPECT_EQ(programs_below("accept").size(), 20U);
  expect_proved_under_ten_seeds("suite/accept");
}

TEST(TenSeeds, ProveThePorts) {
  if (testing::solver_is_old()) GTEST_SKIP() << "this needs Z3 5.1";
  EXPECT_EQ(programs_below("b17-1/accept").size(), 15U);
  expect_proved_under_ten_seeds("suite/b17-1/accept");
}

TEST(TenSeeds, ProveTheCoreLibrary) { expect_proved_under_ten_seeds("library/core.b17"); }

TEST(TenSeeds, GiveTheInfixCasesTheirLabels) {
  for (const Program& program : programs_below("b17-2/cases", ".babel")) {
    const ProcessResult result = run_on(program, {"verify", "--no-cache", "--seeds", "10"});
    EXPECT_EQ(result.exit_code, program.code().empty() ? 0 : 1) << result.out << result.err;
    const std::set<std::string> codes = error_codes(result.out, program.path());
    EXPECT_EQ(join({codes.begin(), codes.end()}, " "), program.code()) << result.out;
  }
}

TEST(TenSeeds, ProveNibbles) { expect_proved_under_ten_seeds("suite/hard/nibbles.b17"); }

TEST(Hard, ASubmissionWithHugeRecordsIsGraded) {
  const ProcessResult result =
      testing::run_b17c({"grade", testing::source_path("suite/accept/abs.b17"),
                         testing::source_path("suite/hard/submission-that-stalls-grade.txt")});
  EXPECT_EQ(result.exit_code, 1) << result.err;
  EXPECT_EQ(parse_json(result.out, "the grade").at("verdict"), "unproved");
}

TEST(Hashes, AreTheExpectedOnes) {
  const ProcessResult result =
      testing::run_b17c({"hash", testing::source_path("suite/cases/accept")});
  const std::vector<std::string> expected =
      split(read_file(testing::source_path("suite/cases/hashes.txt")), '\n');
  EXPECT_THAT(expected, ::testing::Not(IsEmpty()));
  EXPECT_THAT(split(result.out, '\n'), ::testing::IsSupersetOf(expected)) << result.err;
}

std::vector<std::string> pipeline_names() {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(testing::source_path("config"))) {
    if (entry.path().extension() == ".yaml") names.push_back(entry.path().stem());
  }
  std::ranges::sort(names);
  return names;
}

class AnyPipeline : public ::testing::TestWithParam<std::string> {};

// A false goal can use up the last rung's budget, and `Label` already climbs that far once. So this
// keeps to each solver's first rung, unless B17_ALL_RUNGS is set.
TEST_P(AnyPipeline, LetsNoFalseProgramPass) {
  Pipeline pipeline(GetParam());
  const VerifyRequest request{.solving = {.use_cache = false},
                              .explain = false,
                              .quick = std::getenv("B17_ALL_RUNGS") == nullptr,
                              .stop_early = true};
  for (const Program& program : programs_below()) {
    if (!program.fails_a_proof()) continue;
    const Checked checked =
        check_target(pipeline, {.source = read_source(program.path()), .subset = program.subset()});
    ASSERT_TRUE(checked.module) << program;
    const Verification verification = pipeline.get<Verifier>().verify(checked.module, request);
    EXPECT_FALSE(verification.verified) << program;
    EXPECT_TRUE(verification.trusted) << program;
  }
}

INSTANTIATE_TEST_SUITE_P(Config, AnyPipeline, ::testing::ValuesIn(pipeline_names()),
                         [](const auto& test) { return test_name(test.param); });

}  // namespace
}  // namespace b17::suite
