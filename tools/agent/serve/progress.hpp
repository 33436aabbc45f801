// `notifications/progress` for one call of a tool.
#pragma once

#include <chrono>
#include <cstddef>

#include "b17/kit/json_rpc.hpp"

namespace b17::agent {

// It counts the goals that are judged. One call may run the verifier many times, each counting from
// nothing, while MCP wants each notification to have a greater number than the last.
class CallProgress {
 public:
  // Sends 0 at once. With a null token it never sends anything.
  CallProgress(rpc::Channel& channel, json::value token, bool with_messages);

  // As SolvingOptions::progress. It sends at most ten notifications a second.
  void report(std::size_t done, std::size_t total);
  // Sends what `report` has held back.
  void flush();

 private:
  void send();

  rpc::Channel& channel_;
  json::value token_;
  bool with_messages_;
  std::size_t earlier_ = 0;  // goals of the verifier's earlier runs
  std::size_t done_ = 0;
  std::size_t total_ = 0;
  std::size_t sent_ = 0;
  std::chrono::steady_clock::time_point due_;
};

}  // namespace b17::agent
