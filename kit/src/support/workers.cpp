#include "b17/support/workers.hpp"

#include <poll.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <deque>
#include <tuple>
#include <utility>
#include <vector>

#include "b17/support/errors.hpp"
#include "support/worker.hpp"

namespace b17 {
namespace {

unsigned cores_for_workers() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) != 0) return 1;
  return static_cast<unsigned>(CPU_COUNT(&cores));
}

}  // namespace

struct WorkerPool::State {
  Serve serve;
  WorkerLimits limits;
  unsigned jobs = 1;
  pid_t owner = getpid();
  std::uint64_t next_ticket = 0;
  std::vector<std::unique_ptr<Worker>> workers;
  std::deque<std::pair<std::uint64_t, std::string>> waiting;
  std::deque<WorkerReply> replies;

  std::size_t busy() const {
    return static_cast<std::size_t>(std::ranges::count_if(workers, &Worker::is_busy));
  }

  void hand_out() {
    while (!waiting.empty() && busy() < jobs) {
      std::erase_if(workers, [](const auto& worker) { return !worker->is_alive(); });
      const auto idle = std::ranges::find(workers, false, &Worker::is_busy);
      const bool fresh = idle == workers.end();
      Worker& worker =
          fresh ? *workers.emplace_back(std::make_unique<Worker>(serve, limits)) : **idle;
      const auto& [ticket, request] = waiting.front();
      if (!worker.begin(ticket, request)) {
        if (!fresh) continue;
        replies.push_back({ticket, WorkerReply::End::Died, "it died as it started"});
      }
      waiting.pop_front();
    }
  }

  void exchange(std::chrono::milliseconds patience) {
    std::vector<Worker*> watched;
    std::vector<pollfd> sockets;
    for (const auto& worker : workers) {
      if (!worker->is_busy()) continue;
      const auto events = static_cast<short>(worker->is_sending() ? POLLIN | POLLOUT : POLLIN);
      watched.push_back(worker.get());
      sockets.push_back({worker->socket(), events, 0});
    }
    if (::poll(sockets.data(), sockets.size(), static_cast<int>(patience.count())) < 0) return;
    for (std::size_t i = 0; i < watched.size(); ++i) {
      const bool readable = (sockets[i].revents & ~POLLOUT) != 0;
      if (auto reply = watched[i]->advance(readable)) replies.push_back(std::move(*reply));
    }
    hand_out();
  }
};

WorkerPool::WorkerPool(Serve serve, WorkerLimits limits, unsigned jobs)
    : state_(std::make_unique<State>(State{std::move(serve), limits})) {
  set_jobs(jobs);
}

WorkerPool::~WorkerPool() {
  if (state_->owner != getpid()) std::ignore = state_.release();
}

WorkerPool::State& WorkerPool::state() const {
  if (state_->owner != getpid()) {
    // The workers are another process's, so the old state is left as it is.
    const State* inherited = state_.release();
    state_ = std::make_unique<State>(State{inherited->serve, inherited->limits, inherited->jobs});
  }
  return *state_;
}

void WorkerPool::set_jobs(unsigned jobs) { state().jobs = jobs == 0 ? cores_for_workers() : jobs; }

unsigned WorkerPool::jobs() const { return state_->jobs; }

std::uint64_t WorkerPool::submit(std::string request) {
  State& pool = state();
  const std::uint64_t ticket = pool.next_ticket++;
  pool.waiting.emplace_back(ticket, std::move(request));
  pool.hand_out();
  return ticket;
}

std::size_t WorkerPool::pending() const {
  const State& pool = state();
  return pool.waiting.size() + pool.busy() + pool.replies.size();
}

std::optional<WorkerReply> WorkerPool::poll(std::chrono::milliseconds patience) {
  using std::chrono::milliseconds;
  using std::chrono::steady_clock;
  State& pool = state();
  pool.hand_out();
  const auto deadline = steady_clock::now() + patience;
  while (pool.replies.empty() && pool.busy() > 0) {
    const auto left = std::chrono::ceil<milliseconds>(deadline - steady_clock::now());
    pool.exchange(std::clamp(left, milliseconds(0), kInspectionInterval));
    if (steady_clock::now() >= deadline) break;
  }
  if (pool.replies.empty()) return std::nullopt;
  WorkerReply reply = std::move(pool.replies.front());
  pool.replies.pop_front();
  return reply;
}

WorkerReply WorkerPool::wait(const std::atomic<bool>* cancel) {
  while (pending() > 0) {
    if (cancel != nullptr && *cancel) {
      abandon();
      throw Cancelled();
    }
    if (auto reply = poll(kInspectionInterval)) return std::move(*reply);
  }
  throw Fault("waiting for a worker's reply, but no request is pending");
}

void WorkerPool::abandon() {
  State& pool = state();
  pool.waiting.clear();
  pool.replies.clear();
  std::erase_if(pool.workers, [](const auto& worker) { return worker->is_busy(); });
}

}  // namespace b17
