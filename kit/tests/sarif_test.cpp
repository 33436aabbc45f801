#include <gmock/gmock.h>

#include <string>

#include "b17/kit/explanations.hpp"
#include "b17/kit/formats.hpp"
#include "b17/testing.hpp"

namespace b17 {
namespace {

json::value sarif_run_for(const std::string& items) {
  const ProcessResult result = testing::run_b17c({"verify", "--no-cache", "--format", "sarif", "-"},
                                                 testing::module_text(items));
  return parse_json(result.out, result.err).at_pointer("/runs/0");
}

const std::string kSevenSpec =
    "(spec f (params (x i64)) (returns (r i64)) (ensures (!= r 7)) (effects))\n";

TEST(Sarif, GivesTheCounterexampleAndTheWholeRegion) {
  const json::value result =
      sarif_run_for(kSevenSpec + "(def f (body (return\n  x)))").at_pointer("/results/0");
  EXPECT_THAT(std::string(result.at_pointer("/message/text").as_string()),
              ::testing::AllOf(::testing::HasSubstr("counterexample: x = 7"),
                               ::testing::Not(::testing::HasSubstr("is failed"))));
  EXPECT_EQ(one_line_json(result.at_pointer("/locations/0/physicalLocation/region")),
            R"({"startLine":3,"startColumn":14,"endLine":4,"endColumn":5})");
}

TEST(Sarif, AFingerprintSurvivesLayoutAndOtherCode) {
  const auto fingerprint = [](const std::string& def) {
    return sarif_run_for(kSevenSpec + def)
        .at_pointer("/results/0/partialFingerprints/primaryLocationLineHash");
  };
  const json::value plain = fingerprint("(def f (body (return x)))");
  EXPECT_EQ(fingerprint("\n\n(def f (body (assert true)\n (return   x)))"), plain);
  EXPECT_NE(fingerprint("(def f (body (return 7)))"), plain);
}

TEST(Sarif, EveryRuleIsDescribedAndNoTwoResultsShareAFingerprint) {
  Diagnostics diagnostics(
      2, {.code = "X-OF-ANOTHER-PLUGIN", .source = make_source("m", "é é"), .span = {0, 5}});
  for (const std::string& code : explained_codes()) diagnostics.push_back({.code = code});
  const json::value run = to_sarif(diagnostics).at("runs").at(0);
  const json::array& rules = run.at_pointer("/tool/driver/rules").as_array();
  EXPECT_GT(rules.size(), 30U);
  for (const json::value& rule : rules) {
    for (const char* key : {"shortDescription", "fullDescription", "help"}) {
      EXPECT_GT(rule.at(key).at("text").as_string().size(), 10U) << rule.at("id") << key;
    }
  }
  EXPECT_NE(run.at_pointer("/results/0/partialFingerprints"),
            run.at_pointer("/results/1/partialFingerprints"));
  EXPECT_EQ(
      run.at_pointer("/results/0/locations/0/physicalLocation/region/endColumn").to_number<int>(),
      4);
}

}  // namespace
}  // namespace b17
