// Wrong programs get counterexamples. B17_ALL_MUTANTS=1 tries every mutant and lists the misses.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <iterator>
#include <string>
#include <vector>

#include "b17/kit/mutations.hpp"
#include "b17/stages/running.hpp"
#include "b17/stages/verifier.hpp"
#include "b17/testing.hpp"

namespace b17::verifier {
namespace {

// Runs every counterexample that is shown as reproduced again, and says whether there was one.
bool replays(const Verification& verification) {
  const auto program = testing::default_pipeline().get<Evaluator>().load(verification.module);
  bool any = false;
  for (const GoalResult& goal : verification.goals) {
    const auto& example = goal.counterexample;
    if (!example || !example->reproduced.value_or(false)) continue;
    const Trace plain = program->run(*goal.site.item, example->values, {.check = true});
    EXPECT_NE(plain.outcome, Outcome::Ok);
    EXPECT_EQ(outcome_line(plain), example->outcome);
    // That run may pass over a clause that it can't decide, and fail later.
    const Trace trace =
        program->run(*goal.site.item, example->values, {.check = true, .explore = true});
    EXPECT_EQ(trace.failure.family, goal.site.family);
    EXPECT_EQ(trace.failure.node, node_id(goal.site.node));
    any = true;
  }
  return any;
}

TEST(Mutants, NineInTenThatFailGetAReplayedCounterexample) {
  const bool all = std::getenv("B17_ALL_MUTANTS") != nullptr;
  const std::size_t stride = all ? 1 : 9;
  Pipeline& pipeline = testing::default_pipeline();
  std::size_t seen = 0;
  std::size_t failing = 0;
  std::size_t replayed = 0;
  for (const std::string& path : testing::programs_in("suite/accept")) {
    const ModulePtr original = testing::load_file(path);
    std::vector<Mutation> mutations;
    for (const Item* item : original->own_items()) {
      if (item->def)
        std::ranges::move(mutations_of(*original, *item), std::back_inserter(mutations));
    }
    for (const Mutation& mutation : mutations) {
      if (seen++ % stride != 0) continue;
      const Checked mutant = check_mutant(pipeline, *original, mutation);
      if (!mutant.module) continue;
      // The search comes before the higher rungs, so leaving them out changes nothing here.
      const Verification verification = pipeline.get<Verifier>().verify(
          mutant.module, {.solving = {.use_cache = false}, .quick = true});
      if (verification.verified) continue;
      ++failing;
      if (replays(verification)) {
        ++replayed;
      } else if (all) {
        fmt::print("no counterexample: {} at {} -> {}\n", path, node_id(mutation.node),
                   print(mutation.replacement));
      }
    }
  }
  fmt::print("{} of {} failing mutants have a replayed counterexample\n", replayed, failing);
  EXPECT_GT(failing, 20);
  EXPECT_GE(replayed * 10, failing * 9);
}

}  // namespace
}  // namespace b17::verifier
