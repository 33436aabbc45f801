#include "b17/kit/mutations.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "b17/testing.hpp"

namespace b17 {
namespace {

TEST(Mutations, TouchOnlyRuntimeCodeAndKeepItsLayout) {
  const ModulePtr module = testing::load_items(R"(
    (lemma law (params (n int)) (body))
    (spec f (params (x i64)) (returns) (effects io))
    (def f (body (assert (< 1 2)) (call law 3)
      (if (<  x  0)
        (print  x)
        (block))
      (return))))");
  std::vector<std::string> changes;
  for (const Mutation& mutation : mutations_of(*module, *module->find("f"))) {
    changes.push_back(build::splice_for(mutation.node, mutation.replacement).text);
    const ModulePtr mutant = check_mutant(testing::default_pipeline(), *module, mutation).module;
    ASSERT_NE(mutant, nullptr);
    EXPECT_NE(mutant->find("f")->impl_hash, module->find("f")->impl_hash);
  }
  EXPECT_THAT(changes, ::testing::ElementsAre("(if (<  x  0)\n        (block)\n        (print  x))",
                                              "(<=  x  0)", "1", "-1", "(block)"));
}

}  // namespace
}  // namespace b17
