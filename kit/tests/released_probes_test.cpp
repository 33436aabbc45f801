// The text probes of version 0.1, which only plugins outside the tree still use.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "../released/b17/probe_text.hpp"
#include "../released/b17/probes.hpp"
#include "b17/testing.hpp"

namespace b17 {
namespace {

TEST(ReleasedProbes, StillWriteText) {
  const ModulePtr module = testing::load_items("");
  const Type slice = module->types().make(TypeKind::Slice, {module->types().make(TypeKind::I64)});
  const Value value = Value::sequence({Value::integer(-3)});
  EXPECT_EQ(lemma_type(slice), "(vec i64)");
  EXPECT_EQ(print_as(*module, slice, value), "(seq-lit -3)");

  std::vector<std::string> clauses{"true"};
  EXPECT_TRUE(pin_value(*module, "(get t 0)", slice, value, clauses));
  EXPECT_THAT(clauses,
              ::testing::ElementsAre("true", "(== (get t 0) (seq-lit -3))",
                                     "(== (len (get t 0)) 1)", "(== (idx (get t 0) 0) -3)"));
  clauses.resize(400);
  EXPECT_FALSE(pin_value(*module, "v", slice, value, clauses));

  const auto write = [](const std::string& name) { return "(lemma " + name + " (params) (body))"; };
  const Checked checked = check_with_probe(testing::default_pipeline(), *module, write);
  EXPECT_EQ(checked.module->own_items().back()->name, "probe");
}

}  // namespace
}  // namespace b17
