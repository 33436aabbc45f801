// The tiers and levels of `recheck`, with a script in Lean's place.
#include "b17/infix.hpp"
#include "b17/support/json.hpp"
#include "mock_lean.hpp"
#include "problems.hpp"

namespace b17::lean {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::SizeIs;

class Tiers : public WithStage {
 protected:
  void prove(const std::string& items) {
    folder.write("p.babel", testing::infix_text(items));
    b17c("verify --no-cache --report verified.json --proofs p.json p.babel");
  }

  ProcessResult b17c(const std::string& words) {
    return testing::run_b17c(split(words + " -j 1", ' '), "", folder.path());
  }

  ProcessResult recheck(const std::string& flags, const std::string& filter = "cat") {
    pipeline_with(scripted(mock_lean(filter)));
    return b17c("recheck --pipeline lean.yaml --report r.json p.babel p.json " + flags);
  }

  json::value report(const std::string& name = "r.json") {
    return parse_json(read_file(folder / name), name);
  }

  // Its level, and how many goals are at each tier.
  std::string summary(const std::string& name = "r.json") {
    const json::value read = report(name);
    const auto count = [&](const char* key) { return read.at(key).as_array().size(); };
    return fmt::format("{} {} {} {}", std::string(read.at("level").as_string()),
                       count("solver_trusted"), count("checked_again"), count("kernel_checked"));
  }

  const std::string two_lemmas =
      "lemma secret_one(secret: int) requires secret > 5 ensures secret > 3 {}\n"
      "lemma two(y: int) requires y < 777 ensures y < 900 {}";
};

TEST_F(Tiers, EachCommandReachesItsOwn) {
  prove(two_lemmas);
  EXPECT_EQ(summary("verified.json"), "L3-S 2 0 0");
  EXPECT_EQ(report("verified.json").at_pointer("/proved_by/0/tier"), "solver-trusted");

  EXPECT_EQ(recheck("--level L3").exit_code, 0);
  EXPECT_EQ(summary(), "L3-S 0 2 0");
  EXPECT_EQ(report().at_pointer("/proved_by/0/tier"), "checked again");
  EXPECT_FALSE(std::filesystem::exists(folder / "lean.runs"));
  for (const char* key : {"module", "input_sha256", "prelude", "axioms", "unsigned_specs"}) {
    EXPECT_EQ(report().at(key), report("verified.json").at(key)) << key;
  }

  for (const char* flag : {"--lean", "--level L3-K", "--keep-lean kept"}) {
    const ProcessResult run = recheck(flag);
    EXPECT_EQ(run.exit_code, 0) << run.err;
    EXPECT_THAT(run.out, AllOf(HasSubstr("2 kernel-checked"), HasSubstr("reached L3-K")));
    EXPECT_EQ(summary(), "L3-K 0 0 2");
  }
  EXPECT_EQ(report().at_pointer("/proved_by/0/tier"), "kernel-checked");
  EXPECT_EQ(report().at_pointer("/kernel/version"), "Lean (version 4.33.0, a mock)");
  EXPECT_THAT(read_file(folder / "kept/accepted.lean"),
              AllOf(HasSubstr("777"), Not(HasSubstr("secret"))));
  EXPECT_EQ(b17c("verify --level L3-K p.babel").exit_code, 2);
}

TEST_F(Tiers, OneGoalThatLeanRefusesLeavesL3) {
  prove(two_lemmas);
  const std::string only_777 =
      R"sh(if grep -q '(777 :' "$0.in"; then tac | sed '2s/propext/sorryAx/'; else cat; fi)sh";
  const ProcessResult run = recheck("--lean", only_777);
  EXPECT_EQ(run.exit_code, 1);
  EXPECT_THAT(run.out, AllOf(HasSubstr("not kernel-checked: POST lemma two"), HasSubstr("sorryAx"),
                             HasSubstr("reached L3-S")));
  EXPECT_EQ(summary(), "L3-S 0 1 1");
  EXPECT_EQ(recheck("--lean --level L3", only_777).exit_code, 0);
}

TEST_F(Tiers, ALeanThatAcceptsAllConfirmsNoFalseGoalAndNoMissingDef) {
  prove("lemma wrong(x: int) ensures x > 0 {}\nlemma user(x: int) ensures x > -1 { wrong(x); }");
  EXPECT_EQ(recheck("--lean").exit_code, 1);
  EXPECT_EQ(summary(), "L0 0 0 1");
  EXPECT_THAT(report().at("failed").as_array(), SizeIs(1));
  EXPECT_THAT(report().at("uncounted").as_array(), SizeIs(1));

  prove(two_lemmas + "\nspec absent() ensures false;");
  EXPECT_EQ(recheck("--lean").exit_code, 1);
  EXPECT_EQ(summary(), "L2-S 0 0 2");
  EXPECT_EQ(report().at("admitted"), json::array{"absent"});
}

TEST_F(Tiers, AMissingLeanIsBadUsageAndOnlyWhenItIsAskedFor) {
  prove(two_lemmas);
  pipeline_with("command: ./absent");
  EXPECT_EQ(b17c("recheck --pipeline lean.yaml p.babel p.json").exit_code, 0);
  const ProcessResult run = b17c("recheck --pipeline lean.yaml --lean p.babel p.json");
  EXPECT_EQ(run.exit_code, 2);
  EXPECT_THAT(run.out, IsEmpty());
  EXPECT_THAT(run.err, HasSubstr("scripts/setup lean"));
}

}  // namespace
}  // namespace b17::lean
