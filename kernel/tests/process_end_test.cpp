// Closed standard streams, and what a signal leaves behind.
#include <fmt/format.h>

#include <chrono>
#include <csignal>
#include <filesystem>
#include <string>

#include "b17/fixture.hpp"

namespace b17::testing {
namespace {

class Surroundings : public InFolder {
 protected:
  Surroundings() { std::filesystem::create_directory(folder / "tmp"); }

  // `$0` is b17c, and `$1` to `$3` are programs that verify.
  ProcessResult in_shell(const std::string& script) const {
    return run_process(
        {.command = {"env", "--default-signal", "bash", "-c", script, host_path(),
                     source_path("suite/accept/abs.b17"), source_path("suite/accept/find.b17"),
                     source_path("suite/accept/fib.b17")},
         .folder = folder.path(),
         .environment = {{"TMPDIR", folder / "tmp"},
                         {"B17_RUST_CACHE", folder / "cache"},
                         {"B17_RUSTC", folder / "rustc"}},
         .timeout = std::chrono::minutes(5)});
  }

  // A compiler that makes a temporary folder, and then signals b17c, whose number is in `pid`.
  void plant_rustc(int signal) const {
    const std::string script = fmt::format(
        "#!/bin/sh\n[ \"$1\" = -vV ] && exec echo release: 1.80.0\n"
        "mktemp -d && kill -{} $(cat '{}') && exec sleep $B17_TEST_PAUSE\n",
        signal, folder / "pid");
    std::filesystem::permissions(folder.write("rustc", script), std::filesystem::perms::owner_all);
  }
};

TEST_F(Surroundings, AClosedOutputIsAnError) {
  EXPECT_THAT(complaint(in_shell(R"("$0" verify "$@" >&-)")),
              HasSubstr("standard output: it is closed"));
  EXPECT_EQ(in_shell(R"("$0" verify "$@" <&- >&- 2>&-)").exit_code, 2);
  EXPECT_THAT(complaint(in_shell(R"("$0" serve >&-)")), HasSubstr("to be open"));
}

TEST_F(Surroundings, AClosedInputMattersOnlyIfItIsRead) {
  EXPECT_THAT(complaint(in_shell(R"("$0" verify - <&-)")), HasSubstr("cannot read"));
  EXPECT_THAT(complaint(in_shell(R"("$0" serve <&-)")), HasSubstr("to be open"));
  const ProcessResult closed = in_shell(R"("$0" verify --no-cache --format json "$@" <&- 2>&-)");
  EXPECT_EQ(fmt::format("{} {}", closed.exit_code, closed.out), "0 []\n");
}

TEST_F(Surroundings, ASignalLeavesNoTemporaryFolder) {
  for (const int signal : {SIGHUP, SIGINT, SIGTERM}) {
    plant_rustc(signal);
    for (const char* command : {R"(run --backend rust "$1" abs 1)", R"(grade "$1" "$1")"}) {
      EXPECT_EQ(
          in_shell(fmt::format(R"(echo $$ >pid; B17_TEST_PAUSE=600 exec "$0" {})", command)).signal,
          signal)
          << command;
      EXPECT_TRUE(std::filesystem::is_empty(folder / "tmp")) << command;
    }
  }
}

TEST_F(Surroundings, AnIgnoredSignalStaysIgnored) {
  plant_rustc(SIGHUP);
  EXPECT_EQ(in_shell(R"(echo $$ >pid; trap '' HUP; B17_TEST_PAUSE=x exec "$0" build -o abs "$1")")
                .exit_code,
            2);
  EXPECT_TRUE(std::filesystem::is_empty(folder / "tmp"));
}

}  // namespace
}  // namespace b17::testing
