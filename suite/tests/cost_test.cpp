// Work can't hide. Each bound in these programs proves, and the same bound less one step does not.
#include <gmock/gmock.h>

#include <string>

#include "b17/kit/variants.hpp"
#include "b17/stages/verifier.hpp"
#include "programs.hpp"

namespace b17::suite {
namespace {

class ExactBound : public ::testing::TestWithParam<std::string> {};

TEST_P(ExactBound, FailsWhenItIsOneStepTighter) {
  Pipeline& pipeline = testing::default_pipeline();
  const ModulePtr module =
      testing::load_file(Program{"b17-2/cost/" + GetParam() + ".babel"}.path(), Subset::Two);
  for (const Item* item : module->own_items()) {
    if (!item->cost || item->is_extern) continue;
    SCOPED_TRACE(item->name);
    const Checked twin = check_substituted(pipeline, *module, [&](Term term) {
      if (term != item->cost) return build::Node();
      return build::binary(Kind::Subtract, build::copy(term), build::integer(1));
    });
    ASSERT_TRUE(twin.module);
    const Verification verification =
        pipeline.get<Verifier>().verify(twin.module, {.solving = {.use_cache = false},
                                                      .items = {{twin.module->find(item->name)}},
                                                      .explain = false,
                                                      .quick = true});
    EXPECT_FALSE(verification.verified);
    for (const GoalResult& goal : verification.goals) {
      const bool is_the_bound = goal.site.family == Family::Cost && goal.site.clause;
      EXPECT_TRUE(goal.verdict == Verdict::Proved || is_the_bound) << goal.site.id;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Cost, ExactBound, ::testing::Values("values", "control", "calls"),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace b17::suite
