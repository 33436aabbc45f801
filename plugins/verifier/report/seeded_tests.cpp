#include "report/seeded_tests.hpp"

#include <cstddef>

namespace b17::verifier {
namespace {

constexpr std::size_t kTestsPerDef = 100;
// Inputs that hit a limit are replaced. Each costs a million steps, so only up to a point.
constexpr std::size_t kMaxInputsPerDef = 500;

void test_def(Runner& runner, const Item& def, TestResults& results) {
  std::size_t tried = 0;
  std::size_t kept = 0;
  for (const std::size_t count : {kTestsPerDef, kMaxInputsPerDef}) {
    // The same draws come first whatever the count.
    const std::vector<Values> inputs = runner.inputs(def, {.count = count});
    for (; tried < inputs.size() && kept < kTestsPerDef; ++tried) {
      const auto trace = runner.run(def, inputs[tried], {.check = true, .record_evaluated = true});
      if (!trace || trace->outcome == Outcome::Limit) continue;
      ++kept;
      for (const Check& check : trace->evaluated) ++results.evaluated[check];
      if (is_fault(*trace)) {
        results.faults.try_emplace(trace->failure, TestResults::Fault{&def, inputs[tried], *trace});
      }
    }
    if (kept == kTestsPerDef || inputs.size() < count) return;
  }
}

}  // namespace

TestResults run_seeded_tests(Runner& runner, const std::vector<const Item*>& defs) {
  TestResults results;
  for (const Item* def : defs) test_def(runner, *def, results);
  return results;
}

}  // namespace b17::verifier
