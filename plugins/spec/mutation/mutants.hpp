// Which planted bugs a spec catches, and which it lets through.
#pragma once

#include <functional>

#include "b17/errors.hpp"
#include "subject.hpp"

namespace b17::spec {

class NoVerifiedDef : public UsageError {
 public:
  using UsageError::UsageError;
};

// `[{change, path, killed, …}]`. `on_judged` gets each entry as soon as it is known.
json::array mutants(Subject& subject,
                    const std::function<void(const json::object&)>& on_judged = {});
bool is_differing_survivor(const json::value& mutant);

}  // namespace b17::spec
