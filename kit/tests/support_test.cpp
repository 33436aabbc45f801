// The support library.
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <fstream>
#include <thread>

#include "b17/fixture.hpp"
#include "b17/support/digest.hpp"
#include "b17/support/json.hpp"

namespace b17::testing {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

// The values are those of FIPS 180-2, RFC 4231 and `b2sum -l 256`.
TEST(Digests, MatchPublishedValues) {
  EXPECT_EQ(sha256("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  EXPECT_EQ(to_hex(hmac_sha256_bytes("Jefe", "what do ya want for nothing?")),
            "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843");
  EXPECT_EQ(to_hex(key_digest("abc")),
            "bddd813c634239723171ef3fee98579b94964e3bb1cb3e427262c8c068d52319");
  const TemporaryFolder folder;
  EXPECT_EQ(sha256_of_file(folder.write("a", std::string(1'000'000, 'a'))),
            "cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0");
}

TEST(Digests, AFingerprintFollowsTheCodeAndNotThePath) {
  const TemporaryFolder folder;
  const std::string plugin = test_plugin_path("kernel-tools");
  EXPECT_EQ(file_fingerprint(folder.write("copy", read_file(plugin))), file_fingerprint(plugin));
  EXPECT_NE(file_fingerprint(test_plugin_path("kernel-rewriter")), file_fingerprint(plugin));
  const std::string before = file_fingerprint(folder.write("script", "a"));
  EXPECT_NE(file_fingerprint(folder.write("script", "b")), before);
}

TEST(Files, AnAtomicWriteKeepsModeAndLinksAndLeavesNothingBehind) {
  const TemporaryFolder folder;
  const std::string real = folder.write("deep/er/real", "old");
  fs::permissions(real, fs::perms::owner_all);
  fs::create_symlink("deep/er/real", folder / "link");
  std::ifstream early_reader(real);
  write_atomically(folder / "link", "new");

  std::string seen;
  early_reader >> seen;
  EXPECT_EQ(seen, "old");
  EXPECT_EQ(read_file(real), "new");
  EXPECT_TRUE(fs::is_symlink(folder / "link"));
  EXPECT_EQ(fs::status(real).permissions(), fs::perms::owner_all);
  EXPECT_EQ(std::distance(fs::directory_iterator(folder / "deep/er"), {}), 1);
}

TEST(Files, FailuresNameThePathAndTheCause) {
  const TemporaryFolder folder;
  const std::string file = folder.write("f", "12345");
  EXPECT_EQ(read_file(file, 5), "12345");
  EXPECT_THAT(refusal_of([&] { read_file(file, 4); }), HasSubstr("limit of 4 bytes"));
  EXPECT_THAT(refusal_of([&] { read_file(folder / "no"); }), HasSubstr("/no: No such file"));
  EXPECT_THAT(refusal_of([&] { read_file(folder.path()); }), HasSubstr("Is a directory"));
  EXPECT_THAT(refusal_of([&] { folder.write("f/g", ""); }), HasSubstr("f/g: Not a directory"));
}

TEST(Json, IsLaidOutAndMended) {
  const json::value value = parse_json("\xEF\xBB\xBF{\"a\": [1, 0.5, 2.0, {}], \"b\": []}", "x");
  EXPECT_EQ(pretty_json(value, 1), "{\n \"a\": [\n  1,\n  0.5,\n  2.0,\n  {}\n ],\n \"b\": []\n}");
  EXPECT_EQ(one_line_json("é\"\\\n\x01\xFF\xED\xA0\x80"),
            "\"é\\\"\\\\\\n\\u0001\uFFFD\uFFFD\uFFFD\uFFFD\"");
  for (const char* bad : {"[1,\n2,\n]", "[1,\n\n2", "1\n\n2", "[\n\n1e999]"}) {
    EXPECT_THAT(refusal_of([&] { parse_json(bad, "x.json"); }), HasSubstr("x.json:3:")) << bad;
  }
}

TEST(Json, NumbersSurviveARoundTrip) {
  for (int divisor = 1; divisor < 2000; ++divisor) {
    const json::value number = 1.0 / divisor;
    ASSERT_EQ(parse_json(one_line_json(number), "x").as_double(), number.as_double()) << divisor;
  }
}

TEST(Text, SmallJobs) {
  EXPECT_THAT(split(",a,,b,", ','), ElementsAre("a", "b"));
  EXPECT_EQ(trim(" \t a b\r\n"), "a b");
  EXPECT_EQ(shorten("aééé", 7), "aééé");
  EXPECT_EQ(shorten("aééé", 5), "a...");
  EXPECT_EQ(count_of(1, "goal") + count_of(0, "goal"), "1 goal0 goals");
  EXPECT_EQ(nearest_name("lenght", {"left", "length"}), "length");
  EXPECT_EQ(nearest_name("x", {"y"}), std::nullopt);
  EXPECT_EQ(nearest_name("banana", {"length"}), std::nullopt);
}

ProcessRequest shell(const std::string& script) { return {.command = {"sh", "-c", script}}; }

// Waits for it, as a signal takes a moment. A zombie counts as ended.
bool comes_to_an_end(std::string_view pid) {
  for (int tries = 0; tries < 6000; ++tries, std::this_thread::sleep_for(10ms)) {
    std::string status;
    std::getline(std::ifstream("/proc/" + std::string(trim(pid)) + "/stat"), status);
    if (status.empty() || status.find(") Z ") != std::string::npos) return true;
  }
  return false;
}

TEST(Processes, GetTheirArgumentsFolderAndEnvironmentUntouched) {
  const ProcessResult result =
      run_process({.command = {"sh", "-c", R"(printf '[%s]' "$@" "$X" "$PWD"; cat >&2; exit 7)",
                               "sh", "", "\"a b\"", "$X;*"},
                   .input = "in",
                   .folder = "/",
                   .environment = {{"X", "a::b"}}});
  EXPECT_EQ(result.out, "[][\"a b\"][$X;*][a::b][/]");
  EXPECT_EQ(result.err, "in");
  EXPECT_EQ(result.exit_code, 7);
  EXPECT_EQ(run_process(shell("kill -TERM $$")).signal, SIGTERM);
  EXPECT_THAT(refusal_of([] { run_process({.command = {"no-such-program"}}); }),
              HasSubstr("`no-such-program`: no such program"));
}

TEST(Processes, LargeInputNeitherBlocksNorKills) {
  const std::string input(std::size_t{4} << 20U, 'x');
  EXPECT_EQ(run_process({.command = {"cat"}, .input = input}).out.size(), input.size());
  EXPECT_EQ(run_process({.command = {"true"}, .input = input}).exit_code, 0);
}

TEST(Processes, LimitsEndThem) {
  const ProcessResult flood = run_process({.command = {"yes"}, .max_output = 1000});
  EXPECT_TRUE(flood.output_cut);
  EXPECT_EQ(flood.out.size(), 1000U);
  EXPECT_TRUE(run_process({.command = {"sleep", "600"}, .timeout = 20ms}).timed_out);
  ProcessRequest capped = shell("ulimit -v");
  capped.max_memory = std::size_t{1} << 30U;
  EXPECT_EQ(run_process(capped).out, "1048576\n");
}

TEST(Processes, LeaveNoOrphanAndSeeNoOtherDescriptor) {
  ProcessRequest request = shell("sleep 600 & echo $!");
  request.timeout = 10min;
  EXPECT_TRUE(comes_to_an_end(run_process(request).out));

  const int leaky = ::fcntl(STDERR_FILENO, F_DUPFD, 100);
  EXPECT_EQ(run_process(shell("test -e /proc/$$/fd/" + std::to_string(leaky))).exit_code, 1);
  ::close(leaky);
}

TEST(Processes, DieWithAKilledWorker) {
  const TemporaryFolder folder;
  const int worker = ::fork();
  if (worker == 0) {
    Dialogue dialogue(shell("sleep 600 & echo $!; wait"));
    folder.write("grandchild", dialogue.read_line().value_or(""));
    ::raise(SIGKILL);
  }
  ::waitpid(worker, nullptr, 0);
  const std::string grandchild = read_file(folder / "grandchild");
  ASSERT_NE(grandchild, "");
  EXPECT_TRUE(comes_to_an_end(grandchild));
}

TEST(Processes, RunFromManyThreadsWithoutLeaks) {
  const auto open_descriptors = [] {
    return std::distance(fs::directory_iterator("/proc/self/fd"), {});
  };
  const auto before = open_descriptors();
  std::vector<std::jthread> threads(6);
  for (int number = 0; std::jthread & thread : threads) {
    thread = std::jthread([text = std::to_string(number++)] {
      for (int run = 0; run < 10; ++run) {
        EXPECT_EQ(run_process({.command = {"cat"}, .input = text}).out, text);
      }
    });
  }
  threads.clear();
  EXPECT_EQ(open_descriptors(), before);
}

TEST(Processes, ADialogueExchangesLines) {
  Dialogue dialogue({.command = {"cat"}});
  EXPECT_TRUE(dialogue.send("one\n\ntwo"));
  EXPECT_EQ(dialogue.read_line(), "one");
  EXPECT_EQ(dialogue.read_line(), "");
  const ProcessResult rest = dialogue.finish();
  EXPECT_EQ(rest.out, "two");
  EXPECT_EQ(rest.exit_code, 0);
  EXPECT_FALSE(dialogue.send("late"));

  Dialogue silent({.command = {"sleep", "600"}, .timeout = 20ms});
  EXPECT_EQ(silent.read_line(), std::nullopt);
  EXPECT_TRUE(silent.finish().timed_out);
}

}  // namespace
}  // namespace b17::testing
