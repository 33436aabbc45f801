// Keeps a grading in a process of its own, under limits of time and memory.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "b17/support/json.hpp"
#include "b17/support/status_line.hpp"
#include "b17/support/workers.hpp"
#include "grading/progress.hpp"

namespace b17::referee {

class Supervisor {
 public:
  // It runs in the one worker, so what it builds for a request is there for the next.
  using Serve = std::function<json::value(std::string_view request, Progress& progress)>;

  // The time limit is for all requests together.
  Supervisor(Serve serve, WorkerLimits limits);

  // Nothing once the worker has passed a limit or died. Its exceptions are thrown again here.
  std::optional<json::value> ask(std::string_view request);
  // Why `ask` gave nothing.
  const std::string& cause() const { return cause_; }

 private:
  using Clock = std::chrono::steady_clock;
  struct Shared;

  std::string serve_in_worker(std::string_view request);
  std::optional<WorkerReply> await_reply();
  bool has_stalled();
  void stop(std::string_view event, std::string_view flag);

  Serve serve_;
  std::chrono::seconds time_limit_;
  std::chrono::seconds stall_limit_;
  Clock::time_point start_ = Clock::now();
  std::shared_ptr<Shared> shared_;
  WorkerPool worker_;
  StatusLine status_;
  std::uint64_t advances_ = 0;
  std::chrono::seconds cpu_at_advance_{0};
  std::string cause_;
};

}  // namespace b17::referee
