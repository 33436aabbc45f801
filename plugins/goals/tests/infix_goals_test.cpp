// The goals of B17-2's forms, and what their facts rest on.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "b17/errors.hpp"
#include "b17/kit/targets.hpp"
#include "b17/testing.hpp"
#include "generator.hpp"

namespace b17::goals {
namespace {

// The goals of the item `f`.
struct InfixGoals {
  explicit InfixGoals(std::string_view items, const GoalRequest& request = {}) {
    const std::string text = fmt::format("module m purpose \"A test.\";\n{}\n", items);
    Checked checked =
        check_target(testing::default_pipeline(), {.source = make_source("test.babel", text)});
    if (!checked.module) throw Fault(print(checked.diagnostics.at(0)));
    module = std::move(checked.module);
    set = Generator(testing::default_pipeline()).generate(*module, *module->find("f"), request);
  }

  std::vector<std::string> texts() const {
    std::vector<std::string> lines;
    lines.reserve(set.goals.size());
    for (const Goal& goal : set.goals) {
      lines.push_back(fmt::format("{} {}", family_name(goal.site.family), goal.site.text));
    }
    return lines;
  }

  bool has_axiom(std::string_view name) const {
    return std::ranges::count(set.axioms, name, &Axiom::name) != 0;
  }

  ModulePtr module;
  GoalSet set;
};

TEST(InfixGoals, AreAtTheOperationsOwnType) {
  EXPECT_THAT(InfixGoals("fn f(a: u8, b: i8) -> u8 { return a / (b + 1) as u8; }").texts(),
              ::testing::ElementsAre("OVERFLOW -128 <= b + 1 <= 127", "OVERFLOW 0 <= b + 1 <= 255",
                                     "DIV (b + 1) as u8 != 0"));
}

TEST(InfixGoals, KeepAnArgumentsPrecedence) {
  const InfixGoals goals(R"(
    ghost fn g(x: int) -> int requires 2 * x > 1 { x }
    lemma f(a: int) ensures g(a + 1) > 0 {})");
  EXPECT_THAT(goals.texts(), ::testing::Contains("PRE 2 * (a + 1) > 1"));
}

TEST(InfixGoals, SayThatALentSliceKeepsItsLength) {
  EXPECT_THAT(InfixGoals("fn f(v: &mut [u8]) {}").texts(),
              ::testing::ElementsAre("POST len(v) == len(old(v))"));
}

TEST(InfixGoals, RestOnASpecsReturningOnlyWhereItIsNotRun) {
  const auto must_return = [](std::string_view body) {
    const InfixGoals goals(fmt::format(R"(
      spec g() -> u8 ensures result > 0;
      fn f() {{ {} assert x > 0; }})",
                                       body));
    return std::ranges::any_of(goals.set.bases, &Basis::must_return);
  };
  EXPECT_TRUE(must_return("ghost let x = g();"));
  EXPECT_FALSE(must_return("let x = g() / 1;"));
}

TEST(InfixGoals, HaveNoAxiomAboutTheirOwnGroup) {
  const InfixGoals goals(R"(
    ghost fn other(n: int) -> int ensures result == 0 { 0 }
    ghost fn g(n: int) -> int ensures result == 0 decreases n { if n <= 0 { 0 } else { f(n - 1) } }
    ghost fn f(n: int) -> int ensures result == other(n) decreases n {
      if n <= 0 { 0 } else { g(n - 1) }
    })");
  EXPECT_TRUE(goals.has_axiom("the contract of other"));
  for (const char* name :
       {"the contract of f", "the contract of g", "the definition of f", "the definition of g"}) {
    EXPECT_FALSE(goals.has_axiom(name)) << name;
  }
}

TEST(InfixGoals, ShareASymbolOnlyBetweenInstancesThatMustAgree) {
  const auto symbols = [](std::string_view body) {
    const InfixGoals goals(fmt::format(R"(
      ghost fn inner<T>(x: T) -> bool {{ {} }}
      ghost fn g<T>(x: T) -> bool {{ inner(x) }}
      lemma f(a: u8, b: i64) ensures g(a) == g(b) {{}})",
                                       body));
    return std::ranges::count(goals.set.formulas.functions(), "g", &smt::Function::label);
  };
  EXPECT_EQ(symbols("x == x"), 1);
  EXPECT_EQ(symbols("forall y: T :: x == y"), 2);
}

TEST(InfixQueries, AreTheSameWhenAnExplanationIsAskedFor) {
  for (const char* name : {"codecs", "slices", "stack", "trees"}) {
    const std::string path =
        testing::source_path(fmt::format("suite/b17-2/automation/{}.babel", name));
    const ModulePtr module = testing::load_file(path, Subset::Two);
    const Generator generator(testing::default_pipeline());
    for (const Item* item : module->own_items()) {
      const GoalSet plain = generator.generate(*module, *item, {});
      const GoalSet explained = generator.generate(*module, *item, {.explain = true});
      ASSERT_EQ(plain.goals.size(), explained.goals.size());
      for (std::size_t goal = 0; goal < plain.goals.size(); ++goal) {
        EXPECT_EQ(smt::encode(make_query(plain, plain.goals[goal])),
                  smt::encode(make_query(explained, explained.goals[goal])))
            << plain.goals[goal].site.id;
      }
    }
  }
}

}  // namespace
}  // namespace b17::goals
