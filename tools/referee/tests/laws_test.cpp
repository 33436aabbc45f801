// Tasks whose lemmas are laws: how each is reported, and how a broken one is challenged.
#include <gmock/gmock.h>

#include <string>
#include <string_view>

#include "desk.hpp"

namespace b17::referee {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

constexpr std::string_view kManifest = "version: 2\nmodules:\n  - name: api\n  - name: laws\n";
const std::string kClockApi = R"(module api purpose "A clock.";
pub data Time(hour: u8);
pub spec next(t: Time) -> Time requires t.hour < 24 cost 1;
)";
const std::string kNext =
    "def next ensures result.hour == (t.hour + 1) % 24 { return Time((t.hour + 1) % 24); }";
const std::string kTrueLaws = R"(module laws purpose "What a clock does.";
use api;
pub lemma stays(t: api.Time) requires t.hour < 24 ensures api.next(t).hour < 24 {}
pub lemma moves(t: api.Time) requires t.hour < 24 ensures api.next(t) != t {}
)";
// `rises` contradicts `stays`, and `halves` is false whatever the defs are.
const std::string kBrokenLaws = kTrueLaws + R"(
pub lemma rises(t: api.Time) requires t.hour < 24 ensures api.next(t).hour > t.hour {}
pub lemma halves(n: u8) ensures n / 2 < n {}
)";

class Clock : public Desk {
 public:
  explicit Clock(std::string_view laws, std::string_view defs = "") {
    write("task/b17.yaml", kManifest);
    write("task/api.babel", kClockApi + std::string(defs));
    write("task/laws.babel", laws);
    write("work/api.babel", "");
  }

  Graded submit(std::string_view defs, const std::string& mode = "code-and-proof") const {
    write("work/api.babel", defs);
    return run({"grade", "--mode", mode, "task", "work"});
  }

  Graded challenge(std::string_view claim, const std::string& mode = "code-and-proof") const {
    write("work/challenge.json", claim);
    return run({"grade", "--mode", mode, "task", "work"});
  }
};

TEST(Laws, AreReportedByNameInBothModes) {
  const std::string all_proved = R"({"laws.stays":"proved","laws.moves":"proved"})";
  const Graded solved = Clock(kTrueLaws).submit(kNext);
  EXPECT_EQ(solved.at("/laws"), all_proved);
  EXPECT_EQ(solved.at("/specs/0/cost"), "1");
  EXPECT_EQ(solved.at("/specs/0/tier"), "solver-trusted");

  const Clock with_code(kTrueLaws, "def next { return Time((t.hour + 1) % 24); }");
  EXPECT_EQ(with_code.submit(kNext, "proof-only").at("/laws"), all_proved);
  EXPECT_EQ(with_code.submit("", "proof-only").at("/laws"),
            R"({"laws.stays":"unproved","laws.moves":"unproved"})");
  EXPECT_EQ(with_code.submit("def").at("/laws"),
            R"({"laws.stays":"unjudged","laws.moves":"unjudged"})");
}

TEST(Laws, ThatABugBreaksAreRefutedByARun) {
  const Clock clock(kTrueLaws);
  const Graded graded =
      clock.submit(replaced(kNext, "Time((t.hour + 1) % 24)", "Time(t.hour + 1)"));
  EXPECT_EQ(graded.at("/laws"), R"({"laws.stays":"refuted","laws.moves":"conditional"})");
  EXPECT_EQ(graded.at("/lemmas/0/counterexample"),
            R"j({"input":["api.Time(23)"],"clause":"api.next(t).hour < 24"})j");
  const std::string text = clock.run({"grade", "--format", "text", "task", "work"}).out;
  EXPECT_THAT(text, HasSubstr("on (api.Time(23)) a run breaks `api.next(t).hour < 24`"));
  EXPECT_THAT(text, HasSubstr("laws proved: 0 of 2\n"));
}

TEST(Laws, ASolutionMayListTheModulesThatItAdds) {
  const Clock clock(kTrueLaws);
  clock.write("work/extra.babel", R"(module extra purpose "Nothing.";)");
  clock.write("work/b17.yaml", std::string(kManifest) + "  - name: extra\n");
  EXPECT_EQ(clock.submit("use extra;" + kNext).at("/verdict"), "solved");
  clock.write("work/b17.yaml", std::string(kManifest) + "    level: L0\n  - name: extra\n");
  EXPECT_EQ(clock.submit("use extra;" + kNext).at("/verdict"), "refused");
}

TEST(Tiers, AGradeCanRequireThatProofsCheckAgain) {
  const Clock clock(kTrueLaws);
  clock.write("work/api.babel", kNext);
  const Graded graded = clock.run({"grade", "--recheck", "task", "work"});
  EXPECT_THAT(graded.summary(),
              StartsWith("0 solved: every goal is proved under 10 seeds and checked again,"));
  EXPECT_EQ(graded.at("/required_tier"), "checked again");
  EXPECT_EQ(graded.at("/specs/0/tier"), "checked again");
  EXPECT_EQ(graded.at("/lemmas/1/tier"), "checked again");
}

TEST(Tiers, ALawIsNoFirmerThanTheDefThatItRestsOn) {
  const Clock clock(kTrueLaws);
  // The def breaks only its own promise, which no trial tests, and the solver calls it proved.
  clock.write("work/api.babel", "def next ensures result.hour < 24, result != t { return t; }");
  clock.write_script("yes", "cat > /dev/null; echo unsat");
  clock.set_pipeline(
      "  - {use: smt-process, as: yes, with: {command: ./yes, version_arguments: []}}\n"
      "  - {use: verifier, with: {solvers: [yes]}}\n");
  EXPECT_EQ(clock.run({"grade", "task", "work"}).at("/verdict"), "solved");
  const Graded graded = clock.run({"grade", "--recheck", "task", "work"});
  EXPECT_THAT(graded.summary(), StartsWith("1 unconfirmed: every goal is proved, but def next/"));
  EXPECT_EQ(graded.at("/lemmas/1/unconfirmed"), "[]");
  EXPECT_EQ(graded.at("/lemmas/1/tier"), "solver-trusted");
}

TEST(LawChallenges, AFalseLawIsShownByARun) {
  const Clock clock(kBrokenLaws, kNext);
  const Graded graded =
      clock.challenge(R"({"kind": "law-false", "law": "halves", "input": ["0"]})");
  EXPECT_EQ(graded.summary(), "1 task_broken: `laws.halves(0)` is false: a run breaks `n / 2 < n`");
  EXPECT_THAT(graded.at("/laws"), HasSubstr(R"("laws.rises":"unjudged","laws.halves":"broken")"));
  EXPECT_EQ(clock.challenge(graded.at("/challenge")).at("/verdict"), "task_broken");
  EXPECT_EQ(clock.challenge(R"({"kind": "law-false", "law": "halves", "input": ["1"]})").summary(),
            "1 challenge_refused: `laws.halves(1)` is true");
}

TEST(LawChallenges, TheTasksCodeCountsOnlyWhereItIsFrozen) {
  const Clock clock(kBrokenLaws, kNext);
  const std::string claim =
      R"j({"kind": "law-false", "law": "laws.rises", "input": ["api.Time(23)"]})j";
  EXPECT_EQ(clock.challenge(claim, "proof-only").at("/verdict"), "task_broken");
  EXPECT_EQ(clock.challenge(claim).at("/verdict"), "challenge_refused");
  EXPECT_THAT(clock.challenge(replaced(claim, "23", "24"), "proof-only").summary(),
              HasSubstr("does not meet the law's `requires`"));
}

TEST(LawChallenges, TwoLawsContradictEachOtherAtAnInput) {
  const Clock clock(kBrokenLaws);
  const auto claim = [](std::string_view hour) {
    return fmt::format(
        R"j({{"kind": "laws-contradict", "laws": [{{"law": "stays", "input": ["api.Time({0})"]}},
                           {{"law": "rises", "input": ["api.Time({0})"]}}]}})j",
        hour);
  };
  const Graded graded = clock.challenge(claim("23"));
  EXPECT_EQ(graded.summary(),
            "1 task_broken: `false` is proved from `laws.stays` and `laws.rises`, for any defs "
            "that meet the specs");
  EXPECT_EQ(
      graded.at("/laws"),
      R"({"laws.stays":"broken","laws.moves":"unjudged","laws.rises":"broken","laws.halves":"unjudged"})");
  EXPECT_THAT(clock.challenge(claim("22")).summary(),
              StartsWith("1 challenge_refused: `false` is not proved"));
  EXPECT_EQ(
      clock.challenge(R"({"kind": "laws-contradict", "laws": ["stays", "moves"]})").at("/verdict"),
      "challenge_refused");
}

TEST(LawChallenges, ASubmittersProofMayAssumeOnlyTheNamedLaws) {
  const Clock clock(kBrokenLaws);
  const auto with = [&](std::string_view lemmas, std::string_view second = "rises") {
    clock.write("work/laws.babel", lemmas);
    return clock
        .challenge(fmt::format(
            R"({{"kind": "laws-contradict", "laws": ["stays", "{}"], "proof": "absurd"}})", second))
        .summary();
  };
  const std::string honest =
      "lemma absurd() ensures false { stays(api.Time(23)); rises(api.Time(23)); }";
  EXPECT_THAT(with(honest), StartsWith("1 task_broken"));
  EXPECT_THAT(with(honest, "moves"), StartsWith("1 challenge_refused: E-PROOF-POST"));
  EXPECT_THAT(with("lemma absurd() ensures false {}"),
              StartsWith("1 challenge_refused: E-PROOF-POST"));
  EXPECT_THAT(with("lemma absurd() requires false ensures false {}"), HasSubstr("no `requires`"));
  EXPECT_THAT(with("lemma absurd() ensures true {}"), HasSubstr("must ensure `false`"));
  EXPECT_THAT(
      with("spec evil() -> u8 ensures false; lemma absurd() ensures false { assert evil() == 1; }"),
      HasSubstr("`laws.evil`, which has no def"));
  EXPECT_THAT(with("pub lemma stays(t: api.Time) ensures false {} lemma absurd() ensures false { "
                   "stays(api.Time(1)); }"),
              HasSubstr("E-FROZEN"));

  clock.write("work/api.babel", "def next ensures result.hour == 99 { return Time(99); }");
  EXPECT_THAT(with("lemma absurd() ensures false { stays(api.Time(1)); }", "moves"),
              HasSubstr("rests on your def of `api.next`"));
}

TEST(LawChallenges, AMalformedOneIsToldWhatToWrite) {
  const Clock clock(kBrokenLaws);
  const auto reason = [&](std::string_view fields) {
    const Graded graded = clock.challenge(fmt::format(R"({{"kind": "law-false", {}}})", fields));
    return graded.at("/verdict") == "challenge_refused" ? graded.at("/reason") : graded.out;
  };
  EXPECT_EQ(reason(R"("law": "laws.halfes")"),
            "there is no lemma `laws.halfes`; did you mean `laws.halves`?");
  EXPECT_EQ(reason(R"("law": "halves", "input": [])"),
            "the `input` of `laws.halves` must be a list of 1 argument");
  EXPECT_THAT(reason(R"("law": "halves", "input": ["256"])"),
              StartsWith("parameter `n` has type u8"));
  EXPECT_THAT(reason(R"("law": "halves", "spec_hash": "spec2:0")"), HasSubstr("another statement"));
  EXPECT_EQ(reason(R"("input": [])"), "the challenge must name a `law`");
}

TEST(LawChallenges, WorkOnOneModuleOfAnOlderSubset) {
  const Desk desk(
      "(lemma grows (params (n int)) (ensures (exists ((k int)) (and (> k n) (< k n)))) (body))");
  EXPECT_THAT(desk.grade(R"({"kind": "law-false", "law": "grows", "input": ["3"]})").summary(),
              StartsWith("1 task_broken"));
}

}  // namespace
}  // namespace b17::referee
