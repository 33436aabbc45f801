// Whatever proves a goal, a proof of it is found that checks again. B17_ALL_PROOFS=1 tries all the
// suite's accepted programs.
#include <cstdlib>
#include <string>
#include <vector>

#include "b17/fixture.hpp"
#include "b17/infix.hpp"
#include "b17/kit/roles/proofs.hpp"

namespace b17::testing {
namespace {

// The text of the proofs.
std::string expect_all_confirmed(const ModulePtr& module) {
  const std::vector<ProofSubject> subjects{{module, module->own_items()}};
  std::string proofs =
      default_pipeline().get<ProofFinder>().find(subjects, {.solving = {.use_cache = false}});
  for (const RecheckedItem& item :
       default_pipeline().get<Rechecker>().recheck(subjects, proofs, {})) {
    for (const RecheckedGoal& goal : item.goals) {
      EXPECT_TRUE(goal.confirmed) << goal.site.id << ": " << goal.reason;
    }
  }
  return proofs;
}

TEST(FoundProofs, CoverQuantifiersInEveryPosition) {
  if (solver_is_old()) GTEST_SKIP() << "needs Z3 5.1";
  EXPECT_THAT(expect_all_confirmed(load_file(source_path("suite/recheck/quantifiers.b17"))),
              AllOf(HasSubstr("[\"witness\""), HasSubstr("[\"difference\"")));
}

TEST(FoundProofs, CoverBitsProductsInductionAndGuessedMeasures) {
  if (solver_is_old()) GTEST_SKIP() << "needs Z3 5.1";
  const std::string proofs = expect_all_confirmed(load_infix(R"(
      lemma split(a: u16, b: u16) ensures (a & b) +% (a | b) == a +% b {}
      lemma cubes(a: int, b: int) requires 0 <= a, a < b ensures a * a * a < b * b * b {}
      lemma squares(a: int, b: int) ensures a * a + b * b >= 2 * (a * b) {}
      lemma halves(n: int, q: int) requires n >= 0, q > 0 ensures 2 * (n / (2 * q)) <= n / q {}
      ghost fn twice(n: int) -> int { if n <= 0 { 0 } else { twice(n - 1) + 2 } }
      lemma doubles(n: int) requires n >= 0 ensures twice(n) == 2 * n {}
      fn meet(low: i32, high: i32) -> i32 {
        if low >= high { return low; }
        return meet(low + 1, high);
      }
      fn count(n: u32) -> u32 ensures result == n { var i: u32 = 0; while i < n { i += 1; } return i; }
  )"));
  EXPECT_THAT(proofs, AllOf(HasSubstr("\"bit-vectors\""), HasSubstr("\"shallow\""),
                            HasSubstr("\"keep\""), HasSubstr("\"products\"")));
}

// Under the options that suit triggers, cvc5 runs out of budget on one of its problems.
TEST(FoundProofs, CoverATaskWithMultisets) {
  expect_all_confirmed(load_file(source_path("suite/accept/merge_sorted.b17")));
}

TEST(FoundProofs, CoverTheAcceptedPrograms) {
  const bool tries_all = std::getenv("B17_ALL_PROOFS") != nullptr;
  const std::vector<const char*> folders =
      tries_all ? std::vector{"suite/accept", "suite/automation", "suite/b17-1/accept",
                              "suite/b17-2/accept", "suite/b17-2/automation"}
                : std::vector{"suite/b17-2/accept/insertion_sort.babel"};
  for (const char* folder : folders) {
    for (const Target& target : find_targets(default_pipeline(), {source_path(folder)})) {
      SCOPED_TRACE(target.source->name);
      expect_all_confirmed(check_target(default_pipeline(), target).module);
    }
  }
}

}  // namespace
}  // namespace b17::testing
