// The strategies, as a user meets them. suite/automation has what they prove.
#include <gmock/gmock.h>

#include <string>

#include "workspace.hpp"

namespace b17::verifier {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr std::string_view kTriangle =
    "(ghost-fn tri ((n int)) int (decreases n) (body (if (<= n 0) 0 (+ n (tri (- n 1))))))\n";

TEST(Strategies, ProveTheirExamplesAtQuickEffort) {
  for (const char* name : {"sequence_laws", "multiset_laws", "remainders", "products",
                           "closed_terms", "induction", "long_chains"}) {
    const std::string path = testing::source_path(fmt::format("suite/automation/{}.b17", name));
    const ProcessResult result =
        testing::run_b17c({"verify", "--no-cache", "--effort", "quick", path});
    EXPECT_EQ(result.exit_code, 0) << result.out;
  }
}

// Out of range, `seq_update` is longer than its source by its body, and as long as a `set-idx`.
TEST(Strategies, AgreeOnAnOperationOutOfRange) {
  const Workspace space(std::string(kTriangle) + R"(
    (spec oob (params (a (ref (slice i64))) (x i64)) (returns (r i64)) (effects))
    (def oob (body
      (ghost-let s (seq int) (seq-build (if (== x (tri 200)) 0 1) (fn (i) 0)))
      (ghost-let t (seq int) (seq_update s 0 7))
      (assert (>= (len t) 1))
      (assert (and (== (len t) (len s)) (== (tri 200) 20100)))
      (if (and (== (/ x 150) 134) (== (% x 150) 0)) (return (idx a 1000)) (return 0)))))");
  EXPECT_EQ(space.verify({"--level", "L2", "--effort", "quick"}).exit_code, 1);
}

TEST(Strategies, ACountIsReadBeforeItsVariableIsSet) {
  const Workspace space(R"(
    (lemma l (params) (ensures false) (body
      (ghost-let-mut s (seq int) (seq-lit))
      (ghost-set s (seq-build (+ (len s) 1) (fn (i) i))))))");
  EXPECT_THAT(space.verify().out, HasSubstr("E-PROOF-POST"));
}

// The first clause follows from the hypothesis of the second, which is false.
TEST(Strategies, AnInductionThatFailsCountsForNothing) {
  const Workspace space(std::string(kTriangle) + R"(
    (lemma l (params (n int)) (requires (>= n 0))
      (ensures (<= (tri n) 0) (< (tri n) -1000000)) (decreases n) (body)))");
  EXPECT_THAT(text_at(space.report(), "/solver_trusted"), Not(HasSubstr("POST")));
}

TEST(Strategies, EvaluateARecursionThatIsDeeperThanTheStack) {
  const Workspace space(std::string(kTriangle) +
                        "(lemma l (params) (ensures (== (tri 5000) 12502500)) (body))");
  EXPECT_EQ(space.verify().exit_code, 0);
}

TEST(Strategies, GiveUpOnAClosedTermThatIsTooCostly) {
  std::string binders;
  for (int i = 0; i < 40; ++i) binders += fmt::format(" (x{} int)", i);
  const Workspace space(fmt::format(R"({}
    (lemma long (params) (ensures (== (tri 100000000) 0)) (body))
    (lemma wide (params) (ensures (forall ({}) (=> (and (<= 0 x0) (< x0 2)) (< x0 x39)))) (body)))",
                                    kTriangle, binders.substr(1)));
  const ProcessResult result = space.verify({"--effort", "quick"});
  EXPECT_EQ(result.exit_code, 1) << result.err;
}

}  // namespace
}  // namespace b17::verifier
