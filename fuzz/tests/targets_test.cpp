// The targets on their seeds, on mutants of those, and on each input that once broke a promise.
#include "targets.hpp"

#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <vector>

#include "b17/support/text.hpp"
#include "b17/testing.hpp"
#include "promises.hpp"

namespace b17::fuzz {
namespace {

FuzzTarget open_target(const std::string& name) {
  static Pipeline pipeline(testing::source_path("fuzz/pipeline.yaml"));
  return target_named(name, pipeline);
}

std::vector<std::string> seeds_of(const std::string& name) {
  if (name == "arguments") {
    return split(read_file(testing::source_path("fuzz/arguments.txt")), '\n');
  }
  std::vector<std::string> seeds;
  for (const std::string& path : testing::programs_in("suite/accept")) {
    seeds.push_back(read_file(path));
  }
  return seeds;
}

class EachTarget : public ::testing::TestWithParam<std::string> {};

TEST_P(EachTarget, AcceptsItsSeedsAndSomeOfTheirMutants) {
  const FuzzTarget target = open_target(GetParam());
  const std::vector<std::string> seeds = seeds_of(GetParam());
  SplitMix64 random(1);
  std::size_t accepted = 0;
  std::size_t refused = 0;
  for (const std::string& seed : seeds) {
    EXPECT_TRUE(target.run(seed)) << seed;
    for (int round = 0; round < 20; ++round) {
      const std::string mutant = target.mutate(seed, round == 0 ? seeds.front() : "", random);
      SCOPED_TRACE(mutant);
      if (mutant != seed) ++(target.run(mutant) ? accepted : refused);
    }
  }
  EXPECT_GE(accepted, seeds.size());
  EXPECT_GE(refused, seeds.size());
}

INSTANTIATE_TEST_SUITE_P(Fuzz, EachTarget, ::testing::Values("parser", "checker", "arguments"));

TEST(Promises, EachPlantedBreachIsNoticed) {
  const Diagnostic sound{.code = "code", .source = make_source("input", "abc"), .message = "text"};
  EXPECT_NO_THROW(demand_verdict(false, {sound}));
  EXPECT_THROW(demand_verdict(true, {sound}), Fault);
  EXPECT_THROW(demand_verdict(false, {}), Fault);
  std::vector<Diagnostic> planted(3, sound);
  planted[0].message.clear();
  planted[1].span.end = 4;
  planted[2].suggestions = {{2, 4, ""}};
  for (const Diagnostic& breach : planted) EXPECT_THROW(demand_verdict(false, {breach}), Fault);
}

}  // namespace
}  // namespace b17::fuzz
