// Which planted bugs a spec catches, and which it lets through.
#pragma once

#include "b17/errors.hpp"
#include "subject.hpp"

namespace b17::spec {

class NoVerifiedDef : public UsageError {
 public:
  using UsageError::UsageError;
};

// `[{change, path, killed, …}]`.
json::array mutants(Subject& subject);
bool is_differing_survivor(const json::value& mutant);

}  // namespace b17::spec
