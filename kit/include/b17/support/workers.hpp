// A pool of forked, single-threaded processes that serve requests in bytes. A request that hangs,
// crashes or eats memory costs only itself. Workers and their children die with this process.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace b17 {

// For each request.
struct WorkerLimits {
  std::chrono::milliseconds timeout = std::chrono::minutes(2);
  // Resident bytes that a worker and its children may add to what it was forked with; 0 for no cap.
  std::size_t memory = 0;
};

struct WorkerReply {
  enum class End : std::uint8_t { Served, Threw, Died, TimedOut, OutOfMemory };

  std::uint64_t ticket = 0;
  End end = End::Served;
  std::string bytes;  // what was served, or else the cause in words
  double seconds = 0;
};

// One thread uses it at a time, and requests move only during its calls. A worker is forked when a
// request finds none idle, so it sees this process's memory as it was then, but none of its open
// files. What it prints goes to standard error. A pool that a fork inherits starts out empty.
class WorkerPool {
 public:
  using Serve = std::function<std::string(std::string_view request)>;

  WorkerPool(Serve serve, WorkerLimits limits, unsigned jobs);
  ~WorkerPool();
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;

  // How many requests are served at once; 0 is one for each core.
  void set_jobs(unsigned jobs);
  unsigned jobs() const;

  // Never waits for a worker. Gives the ticket that the reply will carry; they count up from 0.
  std::uint64_t submit(std::string request);
  // Requests whose replies have not been taken yet.
  std::size_t pending() const;
  // The next reply, in the order of finishing; nothing if none comes in time or none is pending.
  std::optional<WorkerReply> poll(std::chrono::milliseconds patience);
  // Waits as long as it takes. Once `cancel` is true, it abandons all and throws Cancelled.
  WorkerReply wait(const std::atomic<bool>* cancel = nullptr);
  // Forgets all pending requests, and kills the workers that are busy with one.
  void abandon();

 private:
  struct State;
  State& state() const;
  mutable std::unique_ptr<State> state_;
};

}  // namespace b17
