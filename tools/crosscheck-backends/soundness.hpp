// Holding proofs against runs: a def that verifies must never err or break a contract.
#pragma once

#include <unordered_map>
#include <vector>

#include "b17/stages/running.hpp"
#include "b17/stages/verifier.hpp"
#include "tally.hpp"

namespace b17::crosscheck_backends {

class Soundness {
 public:
  // `thorough` climbs the whole ladder, which costs seconds for a false goal.
  Soundness(Verifier& verifier, ModulePtr module, bool thorough, Tally& tally,
            Effort effort = Effort::Full);

  // Counts `verified` and `checked_runs`. A def's first bad run is a finding.
  void check(const Item& def, const std::vector<Values>& inputs, CheckedProgram& evaluator);

 private:
  // Its own goals, and those of all that it rests on.
  bool is_verified(const Item& item);

  Verifier& verifier_;
  ModulePtr module_;
  bool thorough_;
  Tally& tally_;
  Effort effort_;
  std::unordered_map<const Item*, bool> verified_;
};

}  // namespace b17::crosscheck_backends
