// One process of a WorkerPool, as its parent sees it.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "b17/support/workers.hpp"

namespace b17 {

class Worker {
 public:
  // Forks. Throws UsageError if the system refuses.
  Worker(const WorkerPool::Serve& serve, WorkerLimits limits);
  ~Worker();
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  int socket() const { return socket_; }
  bool is_alive() const { return pid_ > 0; }
  bool is_busy() const { return ticket_.has_value(); }
  bool is_sending() const { return sent_ < outbox_.size(); }

  // False if the worker died while it was idle, which is no fault of this request.
  bool begin(std::uint64_t ticket, std::string_view request);
  // Moves what bytes it can without waiting, and holds the request to its limits.
  std::optional<WorkerReply> advance(bool readable);

 private:
  using Clock = std::chrono::steady_clock;

  bool send_some();
  bool receive_some();
  std::optional<WorkerReply> take_reply();
  std::optional<WorkerReply> enforce_limits();
  WorkerReply finish(WorkerReply::End end, std::string bytes);
  // Gives the process's wait status.
  int kill();

  WorkerLimits limits_;
  pid_t pid_ = -1;
  int socket_ = -1;
  std::size_t inherited_memory_ = 0;
  std::optional<std::uint64_t> ticket_;
  Clock::time_point begun_;
  Clock::time_point inspected_;
  std::string outbox_;
  std::size_t sent_ = 0;
  std::string inbox_;
};

// How often a busy worker's clock and memory are looked at.
inline constexpr std::chrono::milliseconds kInspectionInterval{20};

}  // namespace b17
