// Calling an agent.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>

#include "b17/support/json.hpp"
#include "run/settings.hpp"

namespace b17::gym {

struct Call {
  std::string task;
  std::int64_t sample = 0;
  std::int64_t iter = 0;
  std::string prompt;
};

// `{seconds, model, tokens_in, tokens_out, tool_items, errors, usage, response}`. With any
// `errors`, the call has failed and its response is not to be judged.
json::object call_agent(const Agent& agent, const Call& call, std::chrono::seconds timeout);
json::object failed_call(const std::string& cause);

// What `meta.json` says of it.
json::object describe(const Agent& agent);

}  // namespace b17::gym
