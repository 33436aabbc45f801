// Work can't hide. Each bound in these programs proves, and the same bound less one step does not.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "b17/infix.hpp"
#include "b17/kit/variants.hpp"
#include "b17/stages/proving.hpp"
#include "b17/stages/verifier.hpp"
#include "programs.hpp"

namespace b17::suite {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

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

// The codes that `verify` gives a caller of another module's functions.
std::vector<std::string> codes_for_caller(std::string_view caller) {
  const SourcePtr used = make_source("other.babel", R"(module other purpose "Callees.";
    pub spec scan(v: &[u8]) cost len(v);
    def scan { for _ in v {} }
    fn hidden(v: &[u8]) -> u64 { return hash(v); }
    pub fn digest(v: &[u8]) -> u64 { return hidden(v); }
    pub spec unbounded();
    def unbounded {})");
  Pipeline& pipeline = testing::default_pipeline();
  const Checked checked = check_target(
      pipeline,
      {.source = make_source("test.babel", testing::infix_text("use other;" + std::string(caller))),
       .uses = {used}});
  if (!checked.module) return testing::codes_of(checked.diagnostics);
  const VerifyRequest request{.solving = {.use_cache = false}, .effort = Effort::Quick};
  return testing::codes_of(pipeline.get<Verifier>().verify(checked.module, request).diagnostics);
}

TEST(Cost, IsChargedForCalleesOfAnotherModule) {
  const std::string calls = "{ other.scan(v); other.digest(v); }";
  EXPECT_THAT(codes_for_caller("fn f(v: &[u8]) cost 2 * len(v) + 4" + calls), IsEmpty());
  EXPECT_THAT(codes_for_caller("fn f(v: &[u8]) cost 2 * len(v) + 3" + calls),
              ElementsAre("E-PROOF-COST"));
  EXPECT_THAT(codes_for_caller("fn f() cost 9 { other.unbounded(); }"),
              ElementsAre("E-PROOF-COST"));
}

// Following these would take 2^40 calls.
TEST(Cost, InfersNumbersAtAnyDepthAndRefusesToFollowTooMuch) {
  const auto doubling = [](std::string_view leaf, std::string_view bound) {
    std::string items = fmt::format("fn f0(v: &[u8]) {{ {} }}", leaf);
    for (int level = 1; level <= 40; ++level) {
      items += fmt::format("fn f{0}(v: &[u8]) {{ f{1}(v); f{1}(v); }}", level, level - 1);
    }
    return codes_for_caller(fmt::format("{} fn top(v: &[u8]) cost {} {{ f40(v); }}", items, bound));
  };
  EXPECT_THAT(doubling("", "2199023255551"), IsEmpty());
  EXPECT_THAT(doubling("let _ = hash(v);", "9999999999999 * size(v)"), ElementsAre("E-PROOF-COST"));
}

TEST(Cost, ChangesNoQueryOfAnotherGoal) {
  const auto queries = [](std::string_view clause) {
    const ModulePtr module = testing::load_infix(fmt::format(
        "fn scan(v: &[u8]) cost len(v) {{}}"
        "fn f(v: &[u8], n: u8) -> u8 ensures result <= n {} {{"
        "  var least = n;"
        "  for x in v invariant least <= n {{ scan(v); if x < least && 0 in v {{ least = x; }} }}"
        "  return least; }}",
        clause));
    const GoalSet goals =
        testing::default_pipeline().get<GoalGenerator>().generate(*module, *module->find("f"), {});
    std::vector<std::string> texts;
    for (const Goal& goal : goals.goals) {
      if (goal.site.family != Family::Cost)
        texts.push_back(smt::to_smtlib(make_query(goals, goal)));
    }
    return texts;
  };
  EXPECT_EQ(queries("cost 9 * len(v) * len(v)"), queries(""));
}

TEST(Cost, IsInTheSpecHash) {
  const auto hash_of = [](std::string_view clause) {
    return testing::load_infix(fmt::format("pub spec f(n: u8) {};", clause))->find("f")->spec_hash;
  };
  EXPECT_NE(hash_of("cost n"), hash_of(""));
  EXPECT_NE(hash_of("cost n"), hash_of("cost bit_length(n)"));
  EXPECT_NE(hash_of("cost size(n)"), hash_of("cost bit_length(n)"));
}

TEST(Cost, IsStatedInGeneratedRustAndMarkedWhereItIsNotProved) {
  const std::string text = testing::infix_text(
      "pub fn scan(v: &[u8]) cost len(v) { for _ in v {} assert steps == len(v); }"
      "pub fn rush(v: &[u8]) cost 0 { for _ in v {} }");
  const TemporaryFolder folder;
  write_atomically(folder / "test.babel", text);
  const ProcessResult result = testing::run_b17c({"emit", "--proved", folder / "test.babel"});
  EXPECT_THAT(result.out, HasSubstr("counted steps.\n    ///\n    /// - `len(v)`\n")) << result.err;
  EXPECT_THAT(result.out, HasSubstr("/// - `0` **Not proved"));
}

// These hashes were taken when no function of std had a bound.
TEST(Cost, OfStdIsInNoHashOfItsUsers) {
  const ProcessResult result = testing::run_b17c(
      {"hash", testing::source_path("suite/std"), testing::source_path("examples/wordfreq")});
  const std::vector<std::string> expected =
      split(read_file(testing::source_path("suite/std/hashes.txt")), '\n');
  EXPECT_THAT(expected, ::testing::Not(IsEmpty()));
  EXPECT_THAT(split(result.out, '\n'), ::testing::IsSupersetOf(expected)) << result.err;
}

TEST(Cost, ExamplesOfTheManualVerify) {
  const std::string page = read_file(testing::source_path("docs/cost.md"));
  constexpr std::string_view kOpening = "```babel\n";
  std::size_t examples = 0;
  for (std::size_t at = page.find(kOpening); at != std::string::npos;
       at = page.find(kOpening, at)) {
    at += kOpening.size();
    const TemporaryFolder folder;
    write_atomically(folder / "example.babel", page.substr(at, page.find("```", at) - at));
    const ProcessResult result =
        testing::run_b17c({"verify", "--no-cache", folder / "example.babel"});
    EXPECT_EQ(result.exit_code, 0) << result.out << result.err;
    ++examples;
  }
  EXPECT_GT(examples, 0U);
}

}  // namespace
}  // namespace b17::suite
