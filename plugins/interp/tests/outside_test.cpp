// What keeps a run from the outside world: stand-ins, limits and refusals.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "b17/infix.hpp"
#include "b17/stages/running.hpp"

namespace b17::interp {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;

std::string main_with(std::string_view clauses, std::string_view body) {
  return fmt::format(
      "pub fn main(args: &[vec<u8>], input: &mut io.Reader, output: &mut io.Writer, errors: &mut "
      "io.Writer) -> u8 {} effects alloc, io {{ {} }}",
      clauses, body);
}

// Runs b17c beside `p.babel`. Gives the exit code, a space, and all that it printed.
std::string b17c_on(std::string_view items, std::vector<std::string> words) {
  const TemporaryFolder folder;
  folder.write("p.babel", testing::infix_text("use std.io;\n" + std::string(items)));
  const ProcessResult result = testing::run_b17c(std::move(words), "abc", folder.path());
  return fmt::format("{} {}{}", result.exit_code, result.out, result.err);
}

// It takes one read for all of the input, and never flushes.
constexpr std::string_view kHasty = R"(
  fn copy(r: &mut io.Reader, w: &mut io.Writer) -> result<io.Done, io.Error>
    requires io.unread(r), io.unwritten(w)
    ensures result is ok ==> io.written(w) == io.consumed(r), result is ok ==> len(io.consumed(r)) != 1
  {
    var buf: vec<u8> = [0; 2];
    let n = io.read(&mut r, &mut buf[..])?;
    return io.write(&mut w, buf[..n]);
  })";

TEST(StandIns, GiveShortReadsAndFailures) {
  const auto copy = [](const std::string& reader) {
    return b17c_on(kHasty,
                   {"run", "--check", "p.babel", "copy", reader, R"(io.FakeWriter("", false))"});
  };
  EXPECT_EQ(copy(R"(io.FakeReader(["", "abc", "d"], false))"),
            "0 ok ok(io.Done) io.FakeReader([\"c\", \"d\"], false) io.FakeWriter(\"ab\", false)\n");
  EXPECT_THAT(copy("io.FakeReader([], true)"), StartsWith("0 ok err(io.Error(5)) "));
  EXPECT_THAT(copy(R"(io.FakeReader(["a", "b"], false))"), StartsWith("1 contract POST"));
}

TEST(StandIns, MakeCounterexamples) {
  EXPECT_THAT(b17c_on(kHasty, {"verify", "--effort", "quick", "p.babel"}),
              AllOf(StartsWith("1 "), HasSubstr("io.FakeReader([")));
}

TEST(IoContracts, RuleOutNoRealHistory) {
  const std::string path = testing::source_path("plugins/interp/tests/programs/histories.babel");
  EXPECT_THAT(testing::run_b17c({"verify", "--effort", "quick", path}).out,
              AllOf(HasSubstr("w.flush() is err { assert false; }"),
                    HasSubstr("io.ticks_ns() { assert false; }")));
}

TEST(DefaultRuns, TouchNoFile) {
  const TemporaryFolder folder;
  const ModulePtr module = testing::load_infix(
      fmt::format(R"(use std.io; fn f() -> bool {{ return io.write_file("{}", "x") is ok; }})",
                  folder / "made"));
  Pipeline& pipeline = testing::default_pipeline();
  for (const std::string& name : pipeline.names(Executor::kRole)) {
    const auto program = pipeline.get<Executor>(name).load(module);
    const Trace trace = program->run(*module->find("f"), {}, {});
    EXPECT_EQ(trace.outcome, Outcome::Limit) << name;
    EXPECT_EQ(trace.detail, "io");
    EXPECT_FALSE(std::filesystem::exists(folder / "made"));
    EXPECT_EQ(outcome_line(program->run(*module->find("f"), {}, {.real_io = true})), "ok true");
    EXPECT_TRUE(std::filesystem::remove(folder / "made"));
  }
}

TEST(Main, IsCheckedAgainstTheModels) {
  const std::string program = main_with("ensures io.written(output) == io.consumed(input)",
                                        "let _ = io.read_all(&mut input); return 0;");
  EXPECT_EQ(b17c_on(program, {"run", "p.babel"}), "0 ");
  EXPECT_THAT(b17c_on(program, {"run", "--check", "p.babel"}), StartsWith("101 contract POST"));
  EXPECT_THAT(b17c_on(program, {"run", "--fuel", "9", "p.babel"}), StartsWith("101 limit steps"));
  EXPECT_THAT(b17c_on(program, {"run", "p.babel", "word"}), HasSubstr("run p.babel -- word"));
}

TEST(Main, OfTheDocsIsProvedAndRuns) {
  const std::string page = read_file(testing::source_path("docs/io.md"));
  const std::size_t start = page.find("pub fn main");
  const std::string program = page.substr(start, page.find("```", start) - start);
  EXPECT_THAT(b17c_on(program, {"verify", "p.babel"}), StartsWith("0 "));
  EXPECT_EQ(b17c_on(program, {"run", "--check", "p.babel"}), "0 abc");
  EXPECT_THAT(b17c_on(program, {"run", "--check", "p.babel", "--", "p.babel"}),
              StartsWith("0 module test"));
}

TEST(Main, MustBeThereWithItsDef) {
  EXPECT_THAT(b17c_on("fn f() {}", {"run", "p.babel", "--", "word"}),
              AllOf(StartsWith("2 "), HasSubstr("there is no `pub fn main(")));
  EXPECT_EQ(b17c_on("fn f() {}", {"run", "p.babel", "--", "f"}), "0 ok\n");
  const std::string spec =
      "pub spec main(args: &[vec<u8>], i: &mut io.Reader, o: &mut io.Writer, e: &mut io.Writer) -> "
      "u8;";
  EXPECT_THAT(b17c_on(spec, {"run", "p.babel"}), StartsWith("2 b17c: `main` has no def"));
  EXPECT_THAT(b17c_on(spec, {"build", "p.babel", "-o", "p"}), HasSubstr("`main` has no def"));
}

TEST(OwnExterns, AreRefusedBeforeMainStarts) {
  const std::string program =
      "extern spec dice() -> u8 effects io;\n" +
      main_with("", R"(let _ = io.write_all(&mut output, "started"); return dice();)");
  EXPECT_THAT(b17c_on(program, {"run", "p.babel"}),
              StartsWith("2 b17c: the interpreter can't run `dice`"));
}

}  // namespace
}  // namespace b17::interp
