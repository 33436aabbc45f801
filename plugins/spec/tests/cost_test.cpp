// The workbench on `cost`.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <string>
#include <string_view>

#include "b17/infix.hpp"
#include "b17/kit/contracts.hpp"
#include "english/english.hpp"
#include "run.hpp"

namespace b17::spec {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::string scan_within(std::string_view bound) {
  return fmt::format("fn f(v: &[i64]) cost {} {{ for x in v {{}} }}", bound);
}

TEST(CostInEnglish, StatesTheBoundAndWhatAStepIs) {
  const ModulePtr module = testing::load_infix(
      "spec f(v: &mut vec<u8>) cost bit_length(len(old(v))) + size(v);"
      "pure fn g(x: u8) -> u8 cost 0 { x }");
  EXPECT_THAT(in_english(*module, *module->find("f")),
              AllOf(HasSubstr("It takes at most this many steps: (the bit length of (the length of "
                              "(the initial v))) + (the size of (the final v))."),
                    HasSubstr("A step is"), HasSubstr("binary digits")));
  EXPECT_THAT(in_english(*module, *module->find("g")), HasSubstr("at most this many steps: 0."));
}

TEST(CostInASignature, AChangedBoundIsAChangedSpec) {
  const ModulePtr before = testing::load_infix(scan_within("len(v)"));
  const ModulePtr after = testing::load_infix(scan_within("2 * len(v)"));
  EXPECT_NE(before->find("f")->spec_hash, after->find("f")->spec_hash);
  EXPECT_THAT(contract_changes(record_contract(*before->find("f")).lines,
                               record_contract(*after->find("f")).lines),
              ElementsAre("was: cost len(v)", "now: cost 2 * len(v)"));
}

TEST(Slack, IsJudgedByGrowthAndByFactor) {
  const auto verdict = [](std::string_view bound) {
    const Output output =
        run_spec({"vacuity", "-", "--no-cache"}, testing::infix_text(scan_within(bound)));
    EXPECT_EQ(output.exit, 0) << output.text;
    return output.at("/0/cost/verdict");
  };
  EXPECT_EQ(verdict("4 * len(v) + 50"), "fits");
  EXPECT_EQ(verdict("len(v) * bit_length(len(v))"), "outgrows");
  EXPECT_EQ(verdict("500 * len(v) * len(v) + 9"), "outgrows");
  EXPECT_EQ(verdict("1000 * len(v)"), "generous");
  EXPECT_EQ(verdict("40"), "exceeded");
  EXPECT_THAT(run_spec({"vacuity", "-", "--format", "text", "--no-cache"},
                       testing::infix_text(scan_within("1000 * len(v)")))
                  .text,
              AllOf(HasSubstr("ADVICE"), HasSubstr("measured, not proved")));
}

TEST(CostOfAMutant, OneThatIsOnlySlowerIsCaughtByTheSpec) {
  const Output output =
      run_spec({"mutants", "-", "f", "--no-cache"},
               testing::infix_text("fn f(n: u8) cost n { for i in 0..n as i64 + 0 {} }"));
  EXPECT_THAT(output.text,
              AllOf(HasSubstr(R"("family": "COST")"), ::testing::Not(HasSubstr("passes_spec"))));
}

}  // namespace
}  // namespace b17::spec
