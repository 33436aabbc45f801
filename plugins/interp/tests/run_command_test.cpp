#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "b17/testing.hpp"

namespace b17::interp {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

constexpr std::string_view kItems = R"(
(ghost-fn digit ((k int)) bool (body (and (<= 0 k) (< k 10))))
(spec unwritten (params) (returns) (effects))
(spec halve (params (n i64) (by i64)) (returns (r i64))
  (requires (forall ((k int)) (=> (digit k) (!= k n)))) (effects io))
(def halve (body (print n) (if (== by 9) (call unwritten) (block)) (return (/ n by)))))";

// With the module on standard input.
ProcessResult run(std::vector<std::string> arguments, std::string_view items = kItems) {
  arguments.insert(arguments.begin(), {"run", "-"});
  return testing::run_b17c(arguments, testing::module_text(items));
}

TEST(RunCommand, PrintsTheTraceAndExitsByItsOutcome) {
  const ProcessResult ok = run({"halve", "-7", "-2"});
  EXPECT_EQ(ok.out, "print -7\nok 3\n");
  EXPECT_EQ(ok.exit_code, 0);
  const ProcessResult err = run({"halve", "1", "0"});
  EXPECT_EQ(err.out, "print 1\nerr DIV at def halve/2.3.1@7:76: (/ 1 0) divides by zero\n");
  EXPECT_THAT(err.err, HasSubstr("only `--check` tests whether these arguments meet"));
  EXPECT_EQ(ok.err, "");
  EXPECT_EQ(err.exit_code, 1);
}

TEST(RunCommand, ExploreDecidesWhatCheckLeavesUnchecked) {
  const ProcessResult checked = run({"--check", "halve", "4", "2"});
  EXPECT_EQ(checked.out, "print 4\nunchecked PRE spec halve/4.1@6:13 at spec halve@5:1\nok 2\n");
  EXPECT_EQ(checked.exit_code, 0);
  EXPECT_THAT(run({"--explore", "halve", "4", "2"}).out, StartsWith("contract PRE "));
  EXPECT_EQ(run({"--explore", "halve", "40", "2"}).out, "print 40\nok 20\n");
}

TEST(RunCommand, ALimitSaysHowToRaiseIt) {
  const ProcessResult steps = run({"--fuel", "2", "halve", "4", "2"});
  EXPECT_THAT(steps.out, StartsWith("print 4\nlimit steps at def halve/2.2@"));
  EXPECT_THAT(steps.err, HasSubstr("2 steps; allow more with --fuel N"));
  EXPECT_EQ(steps.exit_code, 1);
  EXPECT_THAT(run({"--depth", "1", "halve", "4", "9"}).err, HasSubstr("--depth N"));
}

TEST(RunCommand, WhatCannotRunExitsTwoAndSaysWhy) {
  const auto expect_refusal = [](const ProcessResult& result, const char* reason) {
    EXPECT_EQ(result.exit_code, 2);
    EXPECT_EQ(result.out, "");
    EXPECT_THAT(result.err, HasSubstr(reason));
  };
  expect_refusal(run({"half"}), "has no def `half`; choose from: halve");
  expect_refusal(run({"digit", "1"}), "`digit` is a ghost-fn");
  expect_refusal(run({"halve", "1"}), "takes 2 arguments (n i64) (by i64), but got 1");
  expect_refusal(run({"halve", "1", "true"}), "parameter `by` has type i64");
  expect_refusal(run({"halve", "1", "9"}), "`unwritten`, a spec with no def");
  expect_refusal(run({"--backend", "c", "halve"}), "no backend `c`");
  expect_refusal(run({"--backend", "rust", "--check", "halve"}), "--check needs the interpreter");
  expect_refusal(run({"f"}, "(def f (body))"), "E-TYPE-002");
}

}  // namespace
}  // namespace b17::interp
