#include <gmock/gmock.h>
#include <unistd.h>

#include <string>

#include "desk.hpp"
#include "grading/supervisor.hpp"

namespace b17::referee {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;

// A wrong helper whose parameter's smallest value has 2^40 parts, which the search for a
// counterexample sets out to build.
std::string stalling_submission() {
  std::string text = kAbsDef + " (data d0 () (c0 (v0 i64)))";
  for (int n = 1; n <= 40; ++n)
    text += fmt::format(" (data d{0} () (c{0} (a{0} d{1}) (b{0} d{1})))", n, n - 1);
  return text +
         " (spec f (params (t d40) (x i64)) (returns (r i64)) (ensures (> r x)) (effects)) (def f "
         "(body (return x)))";
}

TEST(Limits, ASubmissionThatStallsIsNeverSolved) {
  const Graded graded = Desk().grade(stalling_submission(), {"--timeout", "3"});
  EXPECT_THAT(graded.summary(),
              ::testing::AnyOf(StartsWith("3 untrusted"), StartsWith("1 unproved")));
}

TEST(Limits, ACompilerThatHangsIsUntrustedAlsoInAShard) {
  const Desk desk;
  desk.write_script("rustc", "exec sleep 600");
  desk.set_pipeline("", "rustc: ./rustc");
  const auto timed_out =
      AllOf(StartsWith("3 untrusted"), HasSubstr("time limit of 2 s"), HasSubstr("--timeout"));
  const Graded graded = desk.grade(kAbsDef, {"--timeout", "2"});
  EXPECT_THAT(graded.summary(), timed_out);
  EXPECT_EQ(graded.at("/solved"), "false");
  desk.write("1.json", desk.grade(kAbsDef, {"--timeout", "2", "--shard", "1/1"}).out);
  EXPECT_THAT(desk.run({"merge", "1.json"}).summary(), timed_out);
}

TEST(Limits, TierZeroIsUnderTheMemoryCap) {
  std::string padding;
  for (int n = 0; n < 200'000; ++n) padding += fmt::format(" (lemma l{} (params) (body))", n);
  const Graded graded = Desk().grade(kAbsDef + padding, {"--memory", "64"});
  EXPECT_THAT(graded.summary(), AllOf(StartsWith("3 untrusted"), HasSubstr("--memory")));
}

TEST(Limits, ACrashIsReportedWithItsStep) {
  Supervisor supervisor(
      [](std::string_view, Progress& progress) -> json::value {
        progress.begin(Step::Checking);
        ::_exit(7);
      },
      {});
  EXPECT_FALSE(supervisor.ask("anything"));
  EXPECT_THAT(supervisor.cause(), AllOf(HasSubstr("assembling and checking"), HasSubstr("code 7")));
}

TEST(Limits, ProgressShowsOnlyOnATerminal) {
  const Desk desk;
  desk.write_script("rustc", "sleep 1; exit 1");
  desk.set_pipeline("", "rustc: ./rustc");
  EXPECT_THAT(desk.grade(kAbsDef).err, StartsWith("b17c: "));
  const std::string command =
      fmt::format("'{}' --pipeline pipeline.yaml grade task.b17 answer.b17", host_path());
  EXPECT_THAT(
      run_process({.command = {"script", "-qc", command, "/dev/null"}, .folder = desk.path()}).out,
      HasSubstr(" s: compiling"));
}

TEST(Limits, TheWorkerGetsStandardInput) {
  const Desk desk;
  const Graded graded{testing::run_b17c({"grade", "task.b17", "-"}, kZeroDef, desk.path())};
  EXPECT_THAT(graded.summary(), StartsWith("1 unproved"));
}

}  // namespace
}  // namespace b17::referee
