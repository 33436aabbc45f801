// `--effort`, `--item`, and the warning of a proof near its budget.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <vector>

#include "workspace.hpp"

namespace b17::verifier {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::SizeIs;

// All true, so no run refutes them.
constexpr std::string_view kSixClauses = R"(
  (spec f (params (x i64)) (returns (r i64)) (requires (> x 9))
    (ensures (> r 1) (> r 2) (> r 3) (> r 4) (> r 5) (> r 6)) (effects))
  (def f (body (return x))))";

constexpr std::string_view kRightAndWrong = R"(
  (lemma right (params (x int)) (ensures (> x 0)) (body (call wrong x)))
  (lemma wrong (params (x int)) (ensures (> x 1)) (body)))";

TEST(Effort, QuickNamesWhatItLeftAndCostsALaterFullRunNothing) {
  Workspace space(kSixClauses);
  space.use_solvers({planted("fault: high-only, log: rungs")});
  const ProcessResult quick = space.verify({"--effort", "quick", "--format", "json"});
  EXPECT_EQ(quick.exit_code, 1);
  EXPECT_THAT(quick.err, HasSubstr("gave up early on 6 goals: `--effort full`"));
  EXPECT_THAT(read_file(space / "rungs"), Not(HasSubstr("1")));
  const json::value found = parse_json(quick.out, "the diagnostics");
  EXPECT_THAT(found.as_array(), SizeIs(2));
  EXPECT_EQ(text_at(found, "/1/gave_up_early"), "true");
  EXPECT_THAT(found.at_pointer("/0/not_pursued").as_array(), SizeIs(4));

  const ProcessResult full = space.verify();
  EXPECT_EQ(full.exit_code, 0);
  EXPECT_THAT(full.out, Not(HasSubstr("quick")));
}

TEST(Effort, AQuickLevelReportOrCertificateSaysSo) {
  Workspace space(kSixClauses);
  space.use_solvers({planted("fault: high-only")});
  EXPECT_THAT(
      space.verify({"--effort", "quick", "--report", "r.json", "--certificate", "c.json"}).out,
      HasSubstr("only a lower bound"));
  EXPECT_EQ(space.read_json("r.json").at("effort"), "quick");
  EXPECT_THAT(space.read_json("r.json").at("gave_up_early").as_array(), SizeIs(6));
  EXPECT_EQ(text_at(space.read_json("c.json"), "/defs/0/effort"), "quick");
  EXPECT_EQ(space.report().at("level"), "L3-S");
  EXPECT_FALSE(space.report().contains("effort"));
}

TEST(Effort, QuickStillExposesALiarUnderAgree) {
  Workspace space(kSixClauses);
  space.use_solvers(
      {planted("fault: lie"), fmt::format("use: '{}', as: shy, with: {{fault: give-up}}",
                                          testing::test_plugin_path("planted-solver"))},
      "policy: agree");
  EXPECT_EQ(space.verify({"--effort", "quick"}).exit_code, 3);
}

TEST(Effort, ShardsCarryItAndTheItem) {
  Workspace space(kSixClauses);
  space.write("n.b17", testing::module_text(kRightAndWrong));
  space.use_solvers({planted("fault: high-only")});
  const std::vector<std::string> whole{"verify", ".",      "--no-cache", "--effort",
                                       "quick",  "--item", "f"};
  for (const std::string shard : {"1", "2"}) {
    std::vector<std::string> part = whole;
    part.insert(part.end(), {"--shard", shard + "/2"});
    space.write(shard + ".json", space.run(part).out);
  }
  const ProcessResult merged = space.run({"merge", "1.json", "2.json"});
  EXPECT_EQ(merged.out, space.run(whole).out) << merged.err;
  EXPECT_THAT(merged.out, HasSubstr("gave up early on 6 goals"));
  EXPECT_THAT(merged.out, Not(HasSubstr("n.b17")));
}

TEST(OneItem, IsNeverTakenForItsModule) {
  const Workspace space(kRightAndWrong);
  const ProcessResult result = space.verify({"--item", "right"});
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_THAT(result.out, HasSubstr("1 goals, 1 proved"));
  EXPECT_THAT(result.out, HasSubstr("only `right` was checked"));
  EXPECT_EQ(space.verify({"--item", "wrong"}).exit_code, 1);
  EXPECT_EQ(space.verify().exit_code, 1);
  EXPECT_EQ(space.verify({"--item", "right", "--level", "L3"}).exit_code, 2);
  EXPECT_EQ(space.verify({"--item", "right", "--report", "-"}).exit_code, 2);
}

TEST(OneItem, MustExistInAModuleThatPassesTier0) {
  const Workspace space(kRightAndWrong);
  const ProcessResult result = space.verify({"--item", "rihgt"});
  EXPECT_EQ(result.exit_code, 2);
  EXPECT_THAT(result.err, HasSubstr("`rihgt` in m.b17; did you mean `right`?"));
  EXPECT_EQ(space.verify({"--item", "sorted"}).exit_code, 2);
  space.write("m.b17", "(module");
  EXPECT_THAT(space.verify({"--item", "right"}).out, HasSubstr("E-PARSE-001"));
}

TEST(NearBudget, IsOneWarningAlsoFromTheCache) {
  Workspace space(kSixClauses);
  space.use_solvers({planted("fault: costly")});
  const json::array cold = space.diagnostics();
  ASSERT_THAT(cold, SizeIs(1));
  EXPECT_EQ(text_at(cold, "/0/code"), "W-NEAR-BUDGET");
  EXPECT_THAT(text_at(cold, "/0/message"), HasSubstr("51 of 100 units"));
  EXPECT_THAT(text_at(cold, "/0/notes"), HasSubstr("5 other proofs"));
  EXPECT_EQ(space.diagnostics(), cold);
  EXPECT_EQ(space.verify().exit_code, 0);
}

}  // namespace
}  // namespace b17::verifier
