// What counts as Lean's word, with a script in its place.
#include <algorithm>
#include <utility>

#include "mock_lean.hpp"
#include "problems.hpp"

namespace b17::lean {
namespace {

using ::testing::AllOf;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

class Evidence : public WithStage {
 protected:
  std::size_t runs() { return read_file(folder / "lean.runs").size(); }
};

TEST_F(Evidence, IsALineOfStandardAxiomsForEachTheorem) {
  for (const char* filter : {"cat", "sed 's/depends on.*]/does not depend on any axioms/'",
                             R"(sed 's/propext,/propext,\\n Classical.choice,/')"}) {
    EXPECT_THAT(accepted(check({bound_problem(1), bound_problem(2)}, scripted(mock_lean(filter)))),
                ElementsAre(true, true))
        << filter;
  }
}

TEST_F(Evidence, NoPlantedFaultConfirmsAnything) {
  const std::string error = R"({"pos":{"line":\1},"severity":"error","data":"planted"})";
  const std::vector<std::pair<std::string, std::string>> faults{
      {"sed s/propext/sorryAx/", "the axiom `sorryAx`"},
      {"sed 's/sound]/sound, Lean.ofReduceBool]/'", "the axiom `Lean.ofReduceBool`"},
      {"sed s/Quot.sound/Quot.sound2/", "the axiom `Quot.sound2`"},
      {"sed 's/, Quot.sound]//'", "did not list its axioms"},
      {"sed s/goal_/goal_0/", "did not list its axioms"},
      {"sed /axioms/d", "did not list its axioms"},
      {"sed /axioms/p", "did not list its axioms"},
      {"sed '/axioms/s/:[0-9][0-9]*}/:1}/'", "did not list its axioms"},
      {R"(sed '/axioms/{p;s/.*line":\([0-9]*\).*/)" + error + "/}'; exit 1", "planted"},
      {R"(sed '1{p;s/.*/1/;s/\(.\)/)" + error + "/}'; exit 1", "planted"},
      {"sed '$d'", "stops short"},
      {"head -c 40", "no message"},
      {"sed d", "stops short"},
      {"cat; echo all is well", "no message"},
      {"cat; exit 1", "exited with 1"},
      {"cat; exit 134", "exited with 134"},
      {"cat; kill -KILL $$", "signal 9"}};
  for (const auto& [filter, reason] : faults) {
    const KernelVerdict verdict = check({bound_problem(1)}, scripted(mock_lean(filter))).at(0);
    EXPECT_FALSE(verdict.accepted) << filter;
    EXPECT_THAT(verdict.reason, HasSubstr(reason)) << filter;
  }
}

TEST_F(Evidence, ALeanThatHangsAfterSayingYesConfirmsNothing) {
  const KernelVerdict verdict =
      check({bound_problem(1)}, scripted(mock_lean("cat; sleep 600")) + ", timeout: 1").at(0);
  EXPECT_FALSE(verdict.accepted);
  EXPECT_THAT(verdict.reason, HasSubstr("did not finish"));
}

TEST_F(Evidence, OneTheoremsCrashCostsOnlyItself) {
  const std::string lean = scripted(mock_lean(R"(cat; ! grep -q '(777 :' "$0.in" || exit 139)"));
  EXPECT_THAT(accepted(check({bound_problem(1), bound_problem(777), bound_problem(3)}, lean)),
              ElementsAre(true, false, true));
}

TEST_F(Evidence, ABrokenLeanIsNotRunOnEachTheorem) {
  std::vector<smt::Query> problems;
  problems.reserve(400);
  for (int n = 0; n < 20; ++n) problems.push_back(bound_problem(n));
  EXPECT_THAT(accepted(check(problems, scripted(mock_lean("sed d")))), Each(false));
  EXPECT_EQ(runs(), 2U);
  for (int n = 20; n < 400; ++n) problems.push_back(bound_problem(n));
  EXPECT_THAT(check(problems, scripted(mock_lean("sed d"))).back().reason, HasSubstr("short"));
  EXPECT_EQ(runs(), 3U);
}

TEST_F(Evidence, EqualProblemsAreOneTheoremAndManyShareAProcess) {
  const auto verdicts =
      check({bound_problem(1), bound_problem(2), bound_problem(1)}, scripted(mock_lean()));
  EXPECT_EQ(verdicts[0].theorem, verdicts[2].theorem);
  EXPECT_NE(verdicts[0].theorem, verdicts[1].theorem);
  EXPECT_EQ(runs(), 1U);
  const std::vector<std::string> lines = split(read_file(folder / "lean.in"), '\n');
  EXPECT_EQ(std::ranges::count(lines, "#print axioms " + verdicts[0].theorem), 1);
}

TEST_F(Evidence, AProblemWithAQuantifierNeverReachesLean) {
  smt::Query query;
  const smt::Expr any = query.formulas.bound(smt::kInt, 0);
  query.claim = query.formulas.forall({any}, query.formulas.less(any, any));
  const auto verdicts = check({query, bound_problem(1)}, scripted(mock_lean()));
  EXPECT_THAT(accepted(verdicts), ElementsAre(false, true));
  EXPECT_THAT(verdicts[0].reason, HasSubstr("quantifier"));
}

TEST_F(Evidence, KeptFilesPartTheAcceptedFromTheRest) {
  const std::string good = check({bound_problem(1)}, scripted(mock_lean())).at(0).theorem;
  const std::string lean = scripted(mock_lean("sed '/" + good + "/!s/propext/sorryAx/'"));
  const std::string bad =
      check({bound_problem(1), bound_problem(2)}, lean, {.jobs = 1, .keep_folder = folder / "kept"})
          .at(1)
          .theorem;
  EXPECT_THAT(read_file(folder / "kept/accepted.lean"),
              AllOf(HasSubstr("def Arr"), HasSubstr("theorem " + good), Not(HasSubstr(bad))));
  EXPECT_THAT(read_file(folder / ("kept/" + bad + ".lean")),
              AllOf(HasSubstr("def Arr"), HasSubstr("theorem " + bad), Not(HasSubstr(good))));
}

TEST_F(Evidence, AMissingOrOldLeanIsAClearError) {
  const auto refusal = [&](const std::string& with) {
    return testing::refusal_of(
        [&] { Pipeline(pipeline_with(with)).get<ProofKernel>().identify(); });
  };
  EXPECT_THAT(refusal("command: ./absent"),
              AllOf(HasSubstr("there is no program"), HasSubstr("scripts/setup lean")));
  EXPECT_THAT(refusal(scripted("echo 'Lean (version 4.9.0, Release)'")),
              AllOf(HasSubstr("4.33 or later"), HasSubstr("4.9.0")));
  EXPECT_EQ(refusal(scripted(mock_lean())), "(accepted)");
}

}  // namespace
}  // namespace b17::lean
