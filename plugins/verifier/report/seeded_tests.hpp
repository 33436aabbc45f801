// The seeded tests, which stand in for proofs at L1.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <vector>

#include "b17/trace.hpp"
#include "diagnosis/runner.hpp"

namespace b17::verifier {

struct TestResults {
  struct Fault {
    const Item* def = nullptr;
    Values input;
    Trace trace;
  };
  std::map<Check, std::uint64_t> evaluated;  // on how many inputs
  std::map<Check, Fault> faults;             // the first for each check
};

using TestsByDef = std::map<const Item*, TestResults>;

// It may call the verifier to find inputs, so no task may call it. It keeps in `known` the results
// that would be the same for any member of the project, and reuses those. `evaluated` is given only
// for the checks in `counted`.
TestResults run_seeded_tests(Runner& runner, const std::vector<const Item*>& defs,
                             const std::set<Check>& counted, TestsByDef& known);

}  // namespace b17::verifier
