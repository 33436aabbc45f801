// `main` and std.io, which must behave alike on both executors. The interpreter runs checked, so
// each extern is also held to its contract.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <chrono>
#include <filesystem>
#include <string>
#include <string_view>

#include "b17/testing.hpp"

namespace b17::interp {
namespace {

using ::testing::MatchesRegex;

class HostedMain : public ::testing::TestWithParam<std::string> {
 protected:
  bool is_compiled() const { return GetParam() == "rust"; }

  // Runs a shell script in which `probe` is the program. Gives the exit code, standard output and
  // standard error, with bars between.
  std::string shell(std::string_view script, bool is_checked = true) const {
    // Each test is a process of its own, so they share one build through a cache.
    const auto cache = std::filesystem::path(host_path()).parent_path() / "../rust-test-cache";
    const std::string flags = is_compiled() ? "--backend rust" : is_checked ? "--check" : "";
    const ProcessResult result = run_process(
        {.command = {"sh", "-c",
                     fmt::format(R"(probe() {{ "$B17C" run {} "$PROBE" -- "$@"; }}; {})", flags,
                                 script)},
         .folder = folder_.path(),
         .environment = {{"B17C", host_path()},
                         {"B17_RUST_CACHE", cache.string()},
                         {"PROBE",
                          testing::source_path("plugins/interp/tests/programs/probe.babel")}},
         .timeout = std::chrono::minutes(5)});
    return fmt::format("{}|{}|{}", result.exit_code, result.out, result.err);
  }

  TemporaryFolder folder_;
};

TEST_P(HostedMain, TakesRawArgumentsAndGivesItsExitCode) {
  EXPECT_EQ(shell("probe"), "7||");
  EXPECT_EQ(shell(R"sh(probe echo --help '' -- "$(printf '\377')")sh"), "0|--help\n\n--\n\xff\n|");
  EXPECT_EQ(shell("probe panic"), "101|before\n|panic \"stopped\"\n");
}

TEST_P(HostedMain, HasNoLimitOnStepsOrDepth) {
  EXPECT_EQ(shell("probe work | uniq", false), "0|5000\n|");
}

TEST_P(HostedMain, CopiesAStreamThatArrivesInPieces) {
  EXPECT_EQ(shell("(printf a; sleep 0.2; printf 'bcdefgh') | probe copy"), "0|abcdefgh|ok\n");
  EXPECT_EQ(shell("seq 20000 >in; probe copy <in | cmp - in", false), "0||ok\n");
  EXPECT_EQ(shell("probe copy <."), "0||Is a directory\n");
}

TEST_P(HostedMain, ReadsAndWritesFiles) {
  EXPECT_EQ(shell("probe files; cat file"),
            "0|first\n\nlast\n\nNo such file or directory\nNot a directory\nInvalid argument\n"
            "Is a directory\nfirst\nlast\nlast|ok\n");
}

TEST_P(HostedMain, MovesHandlesIntoData) {
  EXPECT_EQ(shell("probe moves; cat a b"),
            "0|to the old one\nand again\nto b\nto the new one\n|ok\n");
}

TEST_P(HostedMain, KeepsAFailedWriteAsItsError) {
  EXPECT_EQ(shell("probe full | uniq -c | tr -s ' '"),
            "0| 1 ok\n 4 No space left on device\n|ok\n");
}

TEST_P(HostedMain, NeverSucceedsAfterLosingOutput) {
  constexpr std::string_view kLost = "error: output was lost: No space left on device\n";
  EXPECT_EQ(shell("probe echo unflushed >/dev/full"), fmt::format("1||{}", kLost));
  EXPECT_EQ(shell("probe drop /dev/full"), fmt::format("1||ok\n{}", kLost));
  EXPECT_EQ(shell("(probe flood; echo $? >&2) | head -c 1"), "0|y|1\n");
}

TEST_P(HostedMain, TellsTheTime) {
  const auto now = [] {
    using std::chrono::system_clock;
    return std::chrono::floor<std::chrono::milliseconds>(system_clock::now().time_since_epoch());
  };
  const auto before = now();
  const std::string told = shell("probe clock");
  ASSERT_THAT(told, MatchesRegex("0\\|slept\n[0-9]+\n\\|"));
  const std::chrono::milliseconds time(std::stoll(told.substr(told.find('\n'))));
  EXPECT_TRUE(before <= time && time <= now());
}

TEST_P(HostedMain, ServesClientsOverTcp) {
  EXPECT_EQ(shell("probe tcp"),
            "0|Address already in use\nquiet\n+0\n+1\n1 abcd\n1 ef\n-1\nabcdef\nbye\nbroken\n+0\n"
            "quiet\nok\n|ok\n");
}

TEST_P(HostedMain, CutsOffOnlyTheClientThatNeverReads) {
  EXPECT_EQ(shell("probe stall", false), "0|+0\n+1\n1 hi\n\nhi\n\n-0\n|ok\n");
}

INSTANTIATE_TEST_SUITE_P(Executors, HostedMain, ::testing::Values("interp", "rust"),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace b17::interp
