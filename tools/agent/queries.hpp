// Questions about a module. Each throws UsageError where it has no answer.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "b17/stages/running.hpp"
#include "session.hpp"

namespace b17::agent {

json::array obligations(const Session& session, const Input& input, std::string_view name);
json::object impact(const Session& session, const Input& input, const Input& changed);
// A bound that was proved, with the edits that state it; or a null `bound`, and the reason.
json::object propose_cost(const Session& session, const Input& input, std::string_view name);

struct Call {
  std::string name;
  std::vector<std::string> arguments;  // closed ghost expressions
  RunOptions options;
};
// All that `b17c run` would print.
std::string run(const Session& session, const Input& input, const Call& call);
// Always checks contracts.
json::object simulate(const Session& session, const Input& input, Call call);

}  // namespace b17::agent
