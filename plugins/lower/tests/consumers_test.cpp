// `goals` and the Rust backend on the IR that planted/lowerer.cpp gives, and the stage in
// pipelines.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <string>

#include "b17/testing.hpp"

namespace b17::lower {
namespace {

using ::testing::HasSubstr;

class Planted : public ::testing::Test {
 protected:
  Planted() {
    folder.write("planted.yaml",
                 fmt::format("extends: default\n"
                             "stages: [{{use: {}, as: lower}}, {{use: lower, as: real}}]",
                             testing::test_plugin_path("planted-lower")));
  }

  ProcessResult b17c(std::vector<std::string> words, std::string_view items) const {
    folder.write("m.b17", testing::module_text(items));
    words.insert(words.begin(), {"--pipeline", "planted.yaml"});
    return testing::run_b17c(std::move(words), "", folder.path());
  }
  // All that `verify` prints, after its exit code.
  std::string verify(std::string_view items) const {
    const ProcessResult result = b17c({"verify", "m.b17"}, items);
    return fmt::format("exit {}\n{}{}", result.exit_code, result.out, result.err);
  }
  std::string compiled(std::string_view items, const std::string& argument) const {
    const ProcessResult result = b17c({"run", "--backend", "rust", "m.b17", "f", argument}, items);
    return result.out + result.err;
  }

  TemporaryFolder folder;
};

// The least i below 10 that is n, or else 10.
std::string search(std::string_view ensures) {
  return fmt::format(R"(
    (spec f (params (n i64)) (returns (r i64)) (ensures {}) (effects panic))
    (def f (body
      (let-mut i i64 0) (let-mut found bool false)
      (while (< i 10) (invariant (and (<= 0 i) (<= i 10))) (invariant (not found))
        (invariant (or (< n 0) (<= i n))) (decreases (- 10 i))
        (if (== i n) (block (set found true) (panic "break")) (block))
        (set i (+ i 1)))
      (assert (== found (< i 10)))
      (return i))))",
                     ensures);
}

std::string odd_sum(std::string_view step) {
  return fmt::format(R"(
    (spec f (params (n i64)) (returns (r i64)) (requires (<= n 100)) (ensures (>= r 0))
      (effects panic))
    (def f (body
      (let-mut i i64 0) (let-mut sum i64 0)
      (while (< i n) (invariant (and (and (<= 0 i) (<= 0 sum)) (<= sum (* 100 i))))
        (decreases (- n i))
        (if (== (% i 2) 0) (block {} (panic "continue")) (block))
        (set sum (+ sum i)) (set i (+ i 1)))
      (return sum))))",
                     step);
}

std::string counter(std::string_view ensures) {
  return fmt::format(R"(
    (spec lend_bump (params (x i64)) (returns (r i64)) (requires (< x 1000)) (ensures (== r (+ x 1)))
      (effects))
    (def lend_bump (body (let-mut y i64 x) (set y (+ y 1)) (return y)))
    (spec f (params (n i64)) (returns (r i64)) (requires (<= 0 n) (< n 100)) (ensures {})
      (effects alloc))
    (def f (body
      (let-mut v (vec i64) (seq-build 1 (fn (k) 0)))
      (while (< (idx v 0) n) (invariant (== (len v) 1)) (invariant (<= (idx v 0) n))
        (decreases (- n (idx v 0)))
        (let ((t i64)) (call lend_bump (idx v 0)))
        (set-idx v 0 t))
      (return (idx v 0)))))",
                     ensures);
}

TEST_F(Planted, ABreakLeavesWithItsOwnState) {
  const std::string program = search("(== r (if (and (<= 0 n) (< n 10)) n 10))");
  EXPECT_THAT(verify(program), HasSubstr("exit 0"));
  EXPECT_THAT(compiled(program, "4"), HasSubstr("ok 4"));
}

TEST_F(Planted, ABreakDoesNotKeepTheNegatedCondition) {
  EXPECT_THAT(verify(search("(== r 10)")), HasSubstr("E-PROOF-POST"));
  EXPECT_THAT(verify(search("(< r 10)")), HasSubstr("E-PROOF-POST"));
}

TEST_F(Planted, AContinueEndsAPass) {
  EXPECT_THAT(verify(odd_sum("(set i (+ i 1))")), HasSubstr("exit 0"));
  EXPECT_THAT(compiled(odd_sum("(set i (+ i 1))"), "6"), HasSubstr("ok 9"));
  EXPECT_THAT(verify(odd_sum("")), HasSubstr("E-PROOF-TERM"));
  EXPECT_THAT(verify(odd_sum("(set i (+ i 1)) (set sum -1)")), HasSubstr("E-PROOF-INV-KEEP"));
}

TEST_F(Planted, ALoanIsAValueToTheProofAndAReferenceInRust) {
  EXPECT_THAT(verify(counter("(== r n)")), HasSubstr("exit 0"));
  EXPECT_THAT(verify(counter("(== r 0)")), HasSubstr("E-PROOF-POST"));
  EXPECT_THAT(b17c({"emit", "m.b17"}, counter("true")).out,
              HasSubstr("pub fn lend_bump(y: &mut i64) {"));
  EXPECT_THAT(compiled(counter("true"), "7"), HasSubstr("ok 7"));
}

// A `panic` never returns, so this is true under the real stage and false under the planted one.
TEST_F(Planted, AProofIsNotRecalledUnderAnotherLowerer) {
  folder.write("m.b17", testing::module_text(search("(== r 10)")));
  ASSERT_EQ(testing::run_b17c({"verify", "m.b17"}, "", folder.path()).exit_code, 0);
  EXPECT_THAT(verify(search("(== r 10)")), HasSubstr("E-PROOF-POST"));
}

TEST(Pipelines, OneThatListsItsStagesWithoutLowerStillProves) {
  const TemporaryFolder folder;
  folder.write(
      "old.yaml",
      "stages: [{use: parser}, {use: checker}, {use: goals}, {use: smt-z3}, {use: verifier}]");
  const std::string program = testing::source_path("suite/accept/abs.b17");
  const ProcessResult result =
      testing::run_b17c({"verify", "--pipeline", "old.yaml", program}, "", folder.path());
  EXPECT_EQ(result.exit_code, 0) << result.err;

  folder.write("without.yaml", "{extends: default, remove: [lower]}");
  EXPECT_THAT(
      testing::run_b17c({"verify", "--pipeline", "without.yaml", program}, "", folder.path()).err,
      HasSubstr("add `{use: lower}`"));
}

}  // namespace
}  // namespace b17::lower
