// `selftest` passes the shipped pipelines, and exposes a fault planted in each kind of stage.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <string>
#include <string_view>

#include "b17/support/json.hpp"
#include "b17/testing.hpp"

namespace b17::selftest {
namespace {

using ::testing::HasSubstr;

// On the default pipeline, without rustc, and with these changes.
ProcessResult selftest_with(std::string_view stages, std::string_view removed = "") {
  const TemporaryFolder folder;
  const std::string pipeline = folder.write(
      "p.yaml",
      fmt::format("extends: default\nremove: [backend-rust{}]\nstages: [{}]\n", removed, stages));
  return testing::run_b17c({"selftest", "--pipeline", pipeline});
}

std::string planted(std::string_view plugin, std::string_view options = "") {
  return fmt::format("{{use: '{}', as: planted, with: {{{}}}}}", testing::test_plugin_path(plugin),
                     options);
}

TEST(Selftest, PassesTheDefaultPipeline) {
  if (testing::solver_is_old()) GTEST_SKIP() << "this needs Z3 5.1";
  const ProcessResult result = testing::run_b17c({"selftest", "--format", "json"});
  ASSERT_EQ(result.exit_code, 0) << result.out << result.err;
  const json::value report = parse_json(result.out, "the report");
  EXPECT_EQ(report.at("checks").as_array().size(), 11U);
  EXPECT_EQ(report.at_pointer("/checks/1/cases"), 16);
  for (const json::value& check : report.at("checks").as_array()) {
    EXPECT_EQ(check.at("status"), "ok");
    EXPECT_GT(check.at("cases").to_number<int>(), 0);
  }
}

TEST(Selftest, PassesCvc5Alone) {
  const ProcessResult result = selftest_with("{use: smt-cvc5}", ", z3, settle");
  EXPECT_EQ(result.exit_code, 0) << result.out << result.err;
}

TEST(Selftest, ExposesALyingSolverBehindAnHonestOne) {
  const ProcessResult result = selftest_with(planted("yes-man"));
  EXPECT_EQ(result.exit_code, 3);
  EXPECT_THAT(result.out, HasSubstr("planted proves the false twin of `safe_divide`"));
  EXPECT_THAT(result.out, HasSubstr("planted derives `false` from the axioms"));
}

TEST(Selftest, ExposesABrokenExecutor) {
  const ProcessResult result =
      selftest_with(planted("faulty-executor", "wraps: interp, reads: '/', as: '%'"));
  EXPECT_EQ(result.exit_code, 3);
  EXPECT_THAT(result.out, HasSubstr("faulty ends `safe_divide "));
  EXPECT_THAT(result.out, HasSubstr("but the C++ function gives"));
}

TEST(Selftest, TellsAWeakSolverFromAWrongOne) {
  const ProcessResult result = selftest_with("{use: smt-z3, as: z3, with: {budget: 1}}");
  EXPECT_EQ(result.exit_code, 1) << result.out << result.err;
  EXPECT_THAT(result.out, HasSubstr("degraded the core library proves"));
}

}  // namespace
}  // namespace b17::selftest
