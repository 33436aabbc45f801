// The lemma by which the referee tries to derive `false` from a claim's laws, if the submitter
// gives no proof.
#pragma once

#include <optional>
#include <vector>

#include "b17/module.hpp"
#include "b17/pipeline.hpp"
#include "b17/value.hpp"

namespace b17::referee {

struct LawInstance {
  const Item* law = nullptr;
  std::optional<Values> arguments;  // without them, it is taken for all values
};

struct Absurdity {
  ModulePtr module;
  const Item* lemma = nullptr;
};

// Adds to the module a lemma that calls each law and ensures `false`. Its `requires` only give its
// parameters the arguments' values, so they can be met. Throws UsageError if it can't be stated.
Absurdity state_absurdity(Pipeline& pipeline, const Module& module,
                          const std::vector<LawInstance>& instances);

}  // namespace b17::referee
