#include "report/seeded_tests.hpp"

#include <cstddef>

namespace b17::verifier {
namespace {

constexpr std::size_t kTestsPerDef = 100;
// Inputs that hit a limit are replaced. Each costs a million steps, so only up to a point.
constexpr std::size_t kMaxInputsPerDef = 500;

// A run that fills the memory takes far longer, so a def that does nothing else is soon given up.
constexpr std::size_t kMaxFullMemories = 3;

TestResults test_def(Runner& runner, const Item& def) {
  TestResults results;
  std::size_t full_memories = 0;
  std::size_t tried = 0;
  std::size_t kept = 0;
  for (const std::size_t count : {kTestsPerDef, kMaxInputsPerDef}) {
    // The same draws come first whatever the count.
    const std::vector<Values> inputs = runner.inputs(def, {.count = count});
    for (; tried < inputs.size() && kept < kTestsPerDef; ++tried) {
      const auto trace = runner.run(def, inputs[tried], {.check = true, .record_evaluated = true});
      if (trace && trace->outcome == Outcome::Limit && trace->detail == "memory") ++full_memories;
      if (full_memories >= kMaxFullMemories && kept == 0) return results;
      if (!trace || trace->outcome == Outcome::Limit) continue;
      ++kept;
      for (const Check& check : trace->evaluated) ++results.evaluated[check];
      if (is_fault(*trace)) {
        results.faults.try_emplace(trace->failure, TestResults::Fault{&def, inputs[tried], *trace});
      }
    }
    if (kept == kTestsPerDef || inputs.size() < count) break;
  }
  return results;
}

}  // namespace

TestResults run_seeded_tests(Runner& runner, const std::vector<const Item*>& defs,
                             const std::set<Check>& counted, TestsByDef& known) {
  TestResults all;
  for (const Item* def : defs) {
    const bool is_known = known.contains(def);
    if (!is_known) known.emplace(def, test_def(runner, *def));
    const TestResults& results = known.at(def);
    for (const Check& check : counted) {
      const auto count = results.evaluated.find(check);
      if (count != results.evaluated.end()) all.evaluated[check] += count->second;
    }
    all.faults.insert(results.faults.begin(), results.faults.end());
    if (!is_known && runner.inputs_depend_on_member(*def)) known.erase(def);
  }
  return all;
}

}  // namespace b17::verifier
