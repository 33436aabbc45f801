#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <atomic>
#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

#include "b17/errors.hpp"
#include "b17/support/alarm.hpp"
#include "b17/support/digest.hpp"
#include "b17/support/json.hpp"
#include "b17/testing.hpp"
#include "emit/emitter.hpp"
#include "execute/executor.hpp"
#include "execute/replies.hpp"
#include "support.hpp"

namespace b17::backend_rust {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::AnyOf;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

class Awkward : public ::testing::Test {
 protected:
  Trace run(std::string_view name, const Values& arguments, const RunOptions& options = {}) {
    return program_->run(*module_->find(name), arguments, options);
  }
  std::string ends(std::string_view name, const std::vector<std::int64_t>& numbers) {
    Values arguments;
    for (const std::int64_t number : numbers) arguments.push_back(Value::integer(number));
    return outcome_line(run(name, arguments));
  }
  void load(Settings settings) {
    settings.cache = shared_cache();
    settings.optimize = false;
    program_ = make_executor(testing::default_pipeline(), settings)->load(module_);
  }
  void SetUp() override { load({}); }

  ModulePtr module_ = testing::load_file(program("awkward.b17"));
  std::unique_ptr<Program> program_;
};

TEST_F(Awkward, KeepsEveryCheck) {
  EXPECT_EQ(ends("divide", {-7, 2}), "ok -3 -1");
  EXPECT_THAT(ends("constants", {0}),
              AllOf(StartsWith("err OVERFLOW at def constants/"),
                    EndsWith(": (+ 9223372036854775807 1) = 9223372036854775808 leaves i64")));
  EXPECT_THAT(ends("constants", {1}), EndsWith(": (/ 1 0) divides by zero"));
  EXPECT_THAT(ends("constants", {2}), EndsWith(": (% -9223372036854775808 -1) leaves i64"));
  EXPECT_THAT(ends("vast", {-1}), EndsWith(": (seq-build -1 ...) has a negative length"));
  EXPECT_THAT(ends("vast", {std::int64_t{1} << 62U}), EndsWith(": (/ 1 0) divides by zero"));
  const Trace panicked = run("revive", {Value::sequence({}), Value::integer(-1)});
  EXPECT_EQ(panicked.detail, "{0} {n} \"\\ \xe2\x80\xae \xc3\xa9");
}

TEST_F(Awkward, PassesAMillionLinksBothWays) {
  const Trace built = run("count_down", {Value::integer(1'000'000)});
  EXPECT_EQ(outcome_line(run("length", built.results)), "ok 1000000");
}

TEST_F(Awkward, StopsARunThatHangsAndGoesOn) {
  std::atomic<bool> cancel = false;
  const Alarm alarm(std::chrono::milliseconds(50), nullptr, [&] { cancel = true; });
  EXPECT_THROW(run("spin", {Value::integer(2)}, {.cancel = &cancel}), Cancelled);
  EXPECT_EQ(print(run("spin", {Value::integer(3)})), "print 3\nok\n");
  load({.timeout = std::chrono::seconds(1)});
  EXPECT_THAT(ends("spin", {2}), StartsWith("limit time at def spin@"));
}

TEST(Replies, RefuseWhatNoBinaryPrints) {
  for (const char* line : {"", "print x", "ok (tuple 1", "ok 1)", "err WHAT at x: y", "panic"}) {
    Trace trace;
    EXPECT_THROW(read_reply(line, trace), Fault) << line;
  }
}

TEST(Source, KeepsTheProgramsTextAsText) {
  const std::string source = emit_source(testing::default_pipeline().get<Lowerer>(),
                                         *testing::load_file(program("awkward.b17")), Checks());
  EXPECT_THAT(source, HasSubstr(R"(//! Purpose: \`\`\` assert!(false); \`\`\` \*/ \[link\])"));
  EXPECT_THAT(source, Not(HasSubstr("\xe2\x80")));
  EXPECT_THAT(source, HasSubstr("#![forbid(unsafe_code)]"));
  EXPECT_THAT(source, HasSubstr("pub fn r#loop(b: Box<i64, bool>, e: Echo,"));
  EXPECT_THAT(source, HasSubstr("Cons { head: T, tail: DeepBox<List<T>> }"));
  EXPECT_THAT(source, HasSubstr("Copy, Debug, PartialEq, Eq)]\n    pub enum String_ {"));
  EXPECT_THAT(source, Not(AnyOf(HasSubstr("unwritten"), HasSubstr("Ghostly"))));
}

TEST_F(Commands, ProvedDropsOnlyWhatIsInTheClosure) {
  const std::string source = b17c({"emit", "--proved", partly_proved_}).out;
  EXPECT_THAT(source, HasSubstr("return v[i as usize] / 2 - -((((i + 1) as u64) % 3) as i64);"));
  EXPECT_THAT(source, AllOf(HasSubstr("The caller owes"), HasSubstr("/// - `(< i (len v))`")));
  // Proved, but from an assert that is not.
  EXPECT_THAT(source, HasSubstr("rt::add(a, 2, "));
  // Proved, but `careless` may break the `requires` that the proof assumed.
  EXPECT_THAT(source, HasSubstr("rt::mul(b, 3, "));
  EXPECT_THAT(b17c({"emit", partly_proved_}).out, HasSubstr("rt::div(*v.at(i, "));
}

TEST_F(Commands, ProvedBorrowsOnlyTheRowsThatALoopCannotChange) {
  const std::string rows = program("rows.b17");
  const std::string source = b17c({"emit", "--proved", rows}).out;
  EXPECT_THAT(source, AllOf(HasSubstr("= rt::row(&kept, i);"), HasSubstr("= rt::row(&lent, i);")));
  EXPECT_THAT(source, Not(AnyOf(HasSubstr("rt::row(&kept, k)"), HasSubstr("rt::row(&kept, here)"),
                                HasSubstr("rt::row(&edited"), HasSubstr("rt::row(&gone"))));
  ASSERT_EQ(b17c({"build", "--pipeline", "fuzz", "--proved", "-o", "bin", rows}).err, "");
  const std::string matrix = "(seq-lit (seq-lit 1 2) (seq-lit 3 4))";
  for (const char* i : {"1", "2", "-1"}) {
    EXPECT_EQ(run({folder_ / "bin", "walk", matrix, matrix, matrix, i}).out,
              b17c({"run", rows, "walk", matrix, matrix, matrix, i}).out);
  }
}

TEST_F(Commands, BuildGivesABinaryAndAReport) {
  const ProcessResult built =
      b17c({"build", "--proved", "-o", "out/bin", "--report", "r.json", partly_proved_});
  ASSERT_EQ(built.exit_code, 0) << built.err;
  const std::string binary = folder_ / "out/bin";
  const json::value report = parse_json(read_file(folder_ / "r.json"), "the report");
  EXPECT_EQ(report.at("backend").at("binary_sha256").as_string(), sha256_of_file(binary));
  EXPECT_EQ(report.at("backend").at("rust_sha256").as_string(),
            sha256(b17c({"emit", "--proved", partly_proved_}).out));

  EXPECT_EQ(run({binary, "pick", "(seq-lit 1 -9)", "1"}).out, "ok -2\n");
  EXPECT_EQ(run({binary, "careless", "9223372036854775807"}).exit_code, 1);
  expect_refusal(run({binary, "pick", "(seq-lit true)", "0"}),
                 "for v is not a literal of type (ref (slice i64))");
  EXPECT_EQ(run({binary, "--batch"}, "\xef\xbb\xbfinner 2\r\n\r\ninner 02\ninner\ninner 1").out,
            "ok 6\nrefused: the argument for b is not a literal of type i64\n"
            "refused: inner takes 1 argument, not 0\nok 3\n");
  expect_refusal(b17c({"build", "-o", "other", "--report", "r.json", program("awkward.b17")}),
                 "r.json is not a report on this text");
}

TEST_F(Commands, BuildsAreReproducibleAndCached) {
  const auto build = [&](const std::string& name) {
    EXPECT_EQ(b17c({"build", "--pipeline", "fuzz", "-o", name, partly_proved_}).exit_code, 0);
    return read_file(folder_ / name);
  };
  const std::string first = build("first");
  const std::string entry = fs::directory_iterator(folder_ / "cache")->path();
  write_atomically(entry, "from the cache");
  EXPECT_EQ(build("second"), "from the cache");
  // Others could have put anything in a folder that they can write to.
  fs::permissions(folder_ / "cache", fs::perms::all);
  EXPECT_TRUE(build("third") == first);
}

TEST_F(Commands, CrateBuildsWithoutWarningsAndServesAsALibrary) {
  ASSERT_EQ(b17c({"emit", "--crate", ".", program("awkward.b17")}).exit_code, 0);
  folder_.write("examples/user.rs", read_file(program("library_user.rs")));
  environment_.insert(environment_.end(), {{"CARGO_PROFILE_DEV_DEBUG", "false"},
                                           {"CARGO_INCREMENTAL", "0"},
                                           {"CARGO_TARGET_DIR", "target"}});
  const ProcessResult built = run({"cargo", "build", "--offline", "--bins", "--examples"});
  ASSERT_EQ(built.exit_code, 0) << built.err;
  EXPECT_THAT(built.err, Not(HasSubstr("warning")));
  EXPECT_EQ(run({folder_ / "target/debug/std_b17", "divide", "7", "-2"}).out, "ok -3 1\n");
  const ProcessResult used = run({folder_ / "target/debug/examples/user"});
  EXPECT_EQ(used.out, "got 5\n") << used.err;
}

TEST_F(Commands, RefusalsSayWhatToDo) {
  const std::string mine = folder_.write("mine/Cargo.toml", "[package]\n");
  expect_refusal(b17c({"emit", "--crate", "mine", partly_proved_}), "was not written by b17c");
  EXPECT_EQ(read_file(mine), "[package]\n");

  folder_.write("caller.b17", testing::module_text(R"(
      (spec missing (params) (returns) (effects))
      (spec caller (params (n i64)) (returns) (effects))
      (def caller (body (call missing) (return))))"));
  expect_refusal(b17c({"emit", "caller.b17"}), "`missing` is called here but has no def");
  expect_refusal(b17c({"build", "-o", "caller.b17", "caller.b17"}), "would overwrite");
  expect_refusal(b17c({"build", "caller.b17"}), "needs `-o BIN`");

  environment_ = {{"PATH", folder_.path()}, {"HOME", folder_.path()}, {"B17_RUSTC", ""}};
  expect_refusal(b17c({"build", "-o", "bin", partly_proved_}), "apt install rustc");
  const std::string old = folder_.write(".cargo/bin/rustc", "#!/bin/sh\necho release: 1.48.0\n");
  fs::permissions(old, fs::perms::owner_all);
  expect_refusal(b17c({"build", "-o", "bin", partly_proved_}), "is version 1.48.0");
}

}  // namespace
}  // namespace b17::backend_rust
