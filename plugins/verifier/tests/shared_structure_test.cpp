// Types and values whose shared parts unfold to billions. Work on the unfolded ones would not end.
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <string_view>

#include "b17/stages/verifier.hpp"
#include "workspace.hpp"

namespace b17::verifier {
namespace {

using ::testing::HasSubstr;

constexpr int kLevels = 30;

// `first`, and `next` for each level, with {0} as its number and {1} as the one before.
std::string tower(std::string first, std::string_view next) {
  for (int at = 1; at <= kLevels; ++at) first += ' ' + fmt::format(fmt::runtime(next), at, at - 1);
  return first + ' ';
}

std::string nested_records() {
  return tower("(data d0 () (c0 (v0 i64)))", "(data d{0} () (c{0} (a{0} d{1}) (b{0} d{1})))");
}

std::string deepest_field() {
  std::string path = "t";
  for (int at = kLevels; at > 0; --at)
    path = fmt::format("(field {} {}{})", path, "ab"[at % 2], at);
  return fmt::format("(field {} v0)", path);
}

std::string wrong_def_on(std::string_view type) {
  return fmt::format(
      "(spec f (params (t {}) (x i64)) (returns (r i64)) (ensures (> r x)) (effects))"
      " (def f (body (return x)))",
      type);
}

TEST(SharedStructure, AWrongDefGetsAShortCounterexample) {
  const std::string sums =
      tower("(data d0 () (c0 (v0 i64)))", "(data d{0} () (c{0} (a{0} d{1}) (b{0} d{1})) (e{0}))");
  const std::string tuples =
      tower("(data g0 (t) (k0 (w0 t)))", "(data g{0} (t) (k{0} (w{0} (g{1} (tuple t t)))))");
  for (const std::string& items :
       {nested_records() + wrong_def_on("d30"), sums + wrong_def_on("d30"),
        tuples + wrong_def_on("(g30 i64)")}) {
    const json::array diagnostics = Workspace(items).diagnostics();
    ASSERT_EQ(diagnostics.size(), 1U);
    EXPECT_EQ(text_at(diagnostics[0], "/code"), "E-PROOF-POST");
    EXPECT_EQ(text_at(diagnostics[0], "/reproduced"), "true");
    EXPECT_LE(text_at(diagnostics[0], "/counterexample/t").size(), 65'536U);
  }
}

TEST(SharedStructure, AFieldThatIsReadIsInRangeAndNoMore) {
  const auto verify = [](std::string_view operation) {
    return Workspace(nested_records() +
                     fmt::format("(spec f (params (t d30)) (returns (r i64)) (effects))"
                                 " (def f (body (return ({} {} 2))))",
                                 operation, deepest_field()))
        .verify();
  };
  EXPECT_EQ(verify("/").exit_code, 0);
  EXPECT_THAT(verify("*").out, HasSubstr("leaves i64"));
}

TEST(SharedStructure, RecordsAreEqualByAllTheirFields) {
  const auto proves = [](std::string_view premise, std::string_view claim) {
    const ModulePtr module = testing::load_items(
        nested_records() +
        fmt::format("(lemma l (params (t d30) (u d30)) (requires {}) (ensures {}) (body))", premise,
                    claim));
    const VerifyRequest request{.solving = {.use_cache = false}, .explain = false, .quick = true};
    return testing::default_pipeline().get<Verifier>().verify(module, request).verified;
  };
  const std::string first = "(== (field t a30) (field u a30))";
  const std::string second = "(== (field t b30) (field u b30))";
  EXPECT_TRUE(proves(first + ' ' + second, "(== t u)"));
  EXPECT_TRUE(
      proves("(== t (c30 (field u a30) (field u a30)))", "(== (field t b30) (field u a30))"));
  EXPECT_FALSE(proves(first, "(== t u)"));
  EXPECT_FALSE(proves(first + ' ' + second, "false"));
}

TEST(SharedStructure, TooManyInstancesAreRefused) {
  const std::string types =
      tower("(data g0 (t) (k0 (w0 t)))", "(data g{0} (t) (k{0} (w{0} (g{1} (g{1} t)))))");
  const ProcessResult result = Workspace(types + wrong_def_on("(g30 i64)")).verify();
  EXPECT_EQ(result.exit_code, 2);
  EXPECT_THAT(result.err, HasSubstr("instances of generic types"));
}

}  // namespace
}  // namespace b17::verifier
