#include "grading/supervisor.hpp"

#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <ctime>
#include <new>
#include <utility>

#include "b17/support/errors.hpp"

namespace b17::referee {
namespace {

using std::chrono::seconds;

// Solvers and compilers are other processes. What the worker does itself between two advances takes
// a few seconds at most, so it can be given up on long before the time limit.
constexpr seconds kLeastStallLimit{30};
constexpr int kStallsInTimeLimit = 20;

// The first byte of a reply.
constexpr char kResult = '=';
constexpr char kBadUsage = '!';

template <typename T>
std::shared_ptr<T> share_with_forks() {
  void* memory =
      ::mmap(nullptr, sizeof(T), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  return {new (memory) T, [](T* shared) { ::munmap(shared, sizeof(T)); }};
}

// Without its children's; none if there is no such process.
seconds cpu_time_of(pid_t pid) {
  clockid_t clock{};
  timespec used{};
  if (pid > 0 && ::clock_getcpuclockid(pid, &clock) == 0) ::clock_gettime(clock, &used);
  return seconds(used.tv_sec);
}

}  // namespace

struct Supervisor::Shared {
  Progress progress;
  std::atomic<pid_t> worker = 0;
};

Supervisor::Supervisor(Serve serve, WorkerLimits limits)
    : serve_(std::move(serve)),
      time_limit_(std::chrono::ceil<seconds>(limits.timeout)),
      stall_limit_(std::max(kLeastStallLimit, time_limit_ / kStallsInTimeLimit)),
      shared_(share_with_forks<Shared>()),
      worker_([this](std::string_view request) { return serve_in_worker(request); }, limits, 1) {}

std::string Supervisor::serve_in_worker(std::string_view request) {
  shared_->worker = ::getpid();
  try {
    return kResult + one_line_json(serve_(request, shared_->progress));
  } catch (const UsageError& error) {
    return kBadUsage + std::string(error.what());
  }
}

std::optional<json::value> Supervisor::ask(std::string_view request) {
  if (!cause_.empty()) return std::nullopt;
  worker_.submit(std::string(request));
  const std::optional<WorkerReply> reply = await_reply();
  status_.clear();
  if (!reply) return std::nullopt;
  switch (reply->end) {
    case WorkerReply::End::Served:
      if (reply->bytes.front() == kBadUsage) throw UsageError(reply->bytes.substr(1));
      return parse_json(std::string_view(reply->bytes).substr(1), "the grading's reply");
    case WorkerReply::End::Threw:
      throw Fault(reply->bytes);
    case WorkerReply::End::Died:
      stop(reply->bytes, {});
      break;
    case WorkerReply::End::TimedOut:
      stop(reply->bytes, "--timeout");
      break;
    case WorkerReply::End::OutOfMemory:
      stop(reply->bytes, "--memory");
      break;
  }
  return std::nullopt;
}

std::optional<WorkerReply> Supervisor::await_reply() {
  constexpr std::chrono::milliseconds kPatience{100};
  while (cause_.empty()) {
    if (auto reply = worker_.poll(kPatience)) return reply;
    const auto spent = std::chrono::floor<seconds>(Clock::now() - start_);
    status_.show(fmt::format("grading, {} s: {}", spent.count(), shared_->progress.status()));
    if (spent >= time_limit_) {
      stop(fmt::format("it passed the time limit of {} s", time_limit_.count()), "--timeout");
    } else if (has_stalled()) {
      stop(fmt::format("it passed the time limit of {} s for one step", stall_limit_.count()),
           "--timeout");
    }
  }
  return std::nullopt;
}

bool Supervisor::has_stalled() {
  const seconds used = cpu_time_of(shared_->worker);
  const std::uint64_t advances = shared_->progress.advances();
  if (std::exchange(advances_, advances) != advances) cpu_at_advance_ = used;
  return used - cpu_at_advance_ > stall_limit_;
}

void Supervisor::stop(std::string_view event, std::string_view flag) {
  worker_.abandon();
  cause_ = fmt::format("the grading ended while {}, as {}, which is no verdict on the submission",
                       shared_->progress.activity(), event);
  if (!flag.empty()) cause_ += fmt::format("; a larger {} allows more", flag);
}

}  // namespace b17::referee
