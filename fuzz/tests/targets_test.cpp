// The targets, without libFuzzer.
#include "targets.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <string>
#include <vector>

#include "b17/fixture.hpp"
#include "promises.hpp"

namespace b17::fuzz {
namespace {

Pipeline& fuzz_pipeline() {
  static Pipeline pipeline(testing::source_path("fuzz/pipeline.yaml"));
  return pipeline;
}

std::vector<std::string> seeds_of(const std::string& name) {
  if (name == "arguments" || name == "proofs") {
    return split(read_file(testing::source_path("fuzz/" + name + ".txt")), '\n');
  }
  std::vector<std::string> seeds;
  if (name == "infix") {
    for (const char* stem : {"bits", "bucket", "forest", "hex", "sorting"}) {
      seeds.push_back(
          read_file(testing::source_path(fmt::format("suite/b17-2/cases/{}.babel", stem))));
    }
    return seeds;
  }
  for (const char* folder : {"suite/accept", "suite/b17-1/features"}) {
    for (const std::string& path : testing::programs_in(folder)) seeds.push_back(read_file(path));
  }
  return seeds;
}

bool accepts(const FuzzTarget& target, const std::string& input) {
  bool accepted = false;
  EXPECT_NO_THROW(accepted = target.run(input)) << input;
  return accepted;
}

class EachTarget : public ::testing::TestWithParam<std::string> {};

// A walk has no coverage to guide it, but needs no sanitizer either, so with B17_LONG it gets
// through many more inputs than libFuzzer does in the time.
TEST_P(EachTarget, KeepsItsPromisesOnAWalkFromEachSeed) {
  constexpr int kStepsBeforeRestart = 150;
  const int steps = std::getenv("B17_LONG") == nullptr ? 20 : 3000;
  const FuzzTarget target = target_named(GetParam(), fuzz_pipeline());
  const std::vector<std::string> seeds = seeds_of(GetParam());
  SplitMix64 random(1);
  std::size_t accepted = 0;
  std::size_t refused = 0;
  for (const std::string& seed : seeds) {
    EXPECT_TRUE(accepts(target, seed)) << seed;
    std::string latest;
    for (int step = 0; step < steps; ++step) {
      if (step % kStepsBeforeRestart == 0) latest = seed;
      const std::string donor = step % 10 == 0 ? seeds[random.below(seeds.size())] : "";
      const std::string mutant = target.mutate(latest, donor, random);
      if (mutant == latest || mutant.size() > 3 * seed.size() + 200) continue;
      const bool passed = accepts(target, mutant);
      ++(passed ? accepted : refused);
      if (passed) latest = mutant;
    }
  }
  RecordProperty("inputs", std::to_string(accepted + refused));
  RecordProperty("accepted", std::to_string(accepted));
  EXPECT_GE(accepted, seeds.size());
  EXPECT_GE(refused, seeds.size());
}

INSTANTIATE_TEST_SUITE_P(Fuzz, EachTarget,
                         ::testing::Values("parser", "infix", "checker", "arguments", "proofs"));

// It takes one true instance of a quantifier as showing the whole.
class HastyRechecker : public Rechecker {
 public:
  std::vector<RecheckedItem> recheck(const std::vector<ProofSubject>& subjects,
                                     std::string_view proofs,
                                     const RecheckRequest& request) override {
    return sound_.recheck(subjects, proofs, request);
  }
  Solver& solver(const std::optional<std::string>& name) override { return sound_.solver(name); }

  smt::Query ground(smt::Query query, const json::value& proof) const override {
    const std::size_t facts = query.assumptions.size();
    smt::Query problem = sound_.ground(std::move(query), proof);
    for (std::size_t at = facts; at < problem.assumptions.size(); ++at) {
      smt::Expr& lemma = problem.assumptions[at];
      const auto sides = problem.formulas.operands(lemma);
      if (sides.size() == 2) lemma = problem.formulas.equal(sides[0], sides[1]);
    }
    return problem;
  }

 private:
  Rechecker& sound_ = fuzz_pipeline().get<Rechecker>();
};

TEST(Promises, AnUnsoundInstanceIsNoticed) {
  HastyRechecker hasty;
  const FuzzTarget target = proofs_target(fuzz_pipeline(), hasty);
  const std::string seed = seeds_of("proofs").front();
  SplitMix64 random(1);
  const auto walk = [&] {
    for (int step = 0; step < 50; ++step) target.run(target.mutate(seed, {}, random));
  };
  EXPECT_THAT(testing::refusal_of<Fault>(walk), ::testing::HasSubstr("confirms a false goal"));
}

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
