#include "solving/approaches.hpp"

namespace b17::verifier {
namespace {

constexpr std::uint64_t kTrialBudgetDivisor = 25;
constexpr std::uint64_t kQuickBitVectorDivisor = 10;

// 0, for the rung's own, unless the quick one is smaller.
std::uint64_t reduced_budget(const Rung& rung) {
  return rung.quick_budget < rung.budget ? rung.quick_budget : 0;
}

}  // namespace

std::vector<Approach> plan_approaches(const std::vector<Rung>& rungs, bool with_trials) {
  std::uint32_t last_quick = 0;
  for (std::uint32_t rung = 1; rung < rungs.size(); ++rung) {
    if (rungs[rung].quick_budget != 0) last_quick = rung;
  }
  std::vector<Approach> approaches;
  const auto add_quick = [&](Strategy strategy, std::uint32_t rung) {
    approaches.push_back({.strategy = strategy,
                          .rung = rung,
                          .budget = reduced_budget(rungs[rung]),
                          .is_quick = true});
  };
  add_quick(Strategy::Plain, 0);
  add_quick(Strategy::Shallow, last_quick);
  add_quick(Strategy::Algebraic, last_quick);
  const std::uint64_t for_bits = rungs.front().bit_vector_budget;
  if (for_bits != 0) {
    approaches.push_back({.strategy = Strategy::BitVectors,
                          .budget = for_bits / kQuickBitVectorDivisor + 1,
                          .is_quick = true});
  }
  add_quick(Strategy::Deep, last_quick);
  add_quick(Strategy::Unbounded, 0);

  // Unbounded is not asked again: what runs away on a small budget does so on a large one.
  for (const Approach& quick : std::vector(approaches)) {
    if (quick.budget == 0 || quick.strategy == Strategy::Unbounded) continue;
    approaches.push_back({.strategy = quick.strategy,
                          .rung = quick.rung,
                          .budget = quick.strategy == Strategy::BitVectors ? for_bits : 0,
                          .is_repeat = true});
  }
  for (std::uint32_t rung = 1; rung < rungs.size(); ++rung) {
    const bool is_expensive = rungs[rung].quick_budget == 0;
    const std::uint64_t trial = rungs[rung].budget / kTrialBudgetDivisor;
    approaches.push_back({.rung = rung, .trial_budget = with_trials && is_expensive ? trial : 0});
  }
  for (Approach& approach : approaches) {
    const bool is_final = approach.strategy == Strategy::Unbounded && approach.budget != 0;
    approach.whole_budget = is_final ? approach.budget : rungs[approach.rung].budget;
    if (approach.strategy == Strategy::BitVectors) approach.whole_budget = for_bits;
  }
  return approaches;
}

void keep_only_plain(std::vector<Approach>& approaches) {
  std::erase_if(approaches, [](const Approach& approach) {
    return !approach.is_quick ||
           !is_one_of(approach.strategy, Strategy::Plain, Strategy::BitVectors);
  });
}

std::uint64_t quick_budget_of(const Rung& first) {
  return reduced_budget(first) != 0 ? first.quick_budget : first.budget;
}

}  // namespace b17::verifier
