#include "support/worker.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <new>
#include <utility>
#include <vector>

#include "b17/support/errors.hpp"

namespace b17 {
namespace {

using End = WorkerReply::End;

// Opens each message, in both directions.
struct FrameHeader {
  std::uint64_t size = 0;
  std::uint64_t end = 0;
};
constexpr std::uint64_t kMaxFrameSize = std::uint64_t{1} << 32U;
constexpr int kWorkerSocket = 3;

std::string frame(std::string_view bytes, End end) {
  const FrameHeader header{bytes.size(), static_cast<std::uint64_t>(end)};
  std::string framed(reinterpret_cast<const char*>(&header), sizeof header);
  return framed.append(bytes);
}

struct MemoryUse {
  std::size_t mapped = 0;
  std::size_t resident = 0;
};

MemoryUse memory_use(pid_t pid) {
  MemoryUse pages;
  std::ifstream(fmt::format("/proc/{}/statm", pid)) >> pages.mapped >> pages.resident;
  const auto page_size = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  return {pages.mapped * page_size, pages.resident * page_size};
}

// A process and its descendants, whatever process groups they have moved to.
std::vector<pid_t> process_tree(pid_t root) {
  std::vector<pid_t> tree{root};
  for (std::size_t next = 0; next < tree.size(); ++next) {
    std::ifstream children(fmt::format("/proc/{0}/task/{0}/children", tree[next]));
    for (pid_t child = 0; children >> child;) tree.push_back(child);
  }
  return tree;
}

volatile std::sig_atomic_t pool_process = 0;

// The signal also comes when just the forking thread ends, which is no reason to die.
void die_if_orphaned(int /*signal*/) {
  if (getppid() != pool_process) ::kill(0, SIGKILL);
}

void tie_life_to(pid_t parent) {
  setpgid(0, 0);
  pool_process = parent;
  for (const int number : {SIGINT, SIGTERM, SIGPIPE}) std::signal(number, SIG_DFL);
  // Its group is in the terminal's background, where a write could otherwise stop it.
  std::signal(SIGTTOU, SIG_IGN);
  std::signal(SIGHUP, die_if_orphaned);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  prctl(PR_SET_PDEATHSIG, SIGHUP);
  die_if_orphaned(0);
}

// Leaves the socket, an empty standard input, and standard error in place of standard output.
void keep_only(int socket) {
  dup2(socket, kWorkerSocket);
  fcntl(kWorkerSocket, F_SETFD, FD_CLOEXEC);
  dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  closefrom(kWorkerSocket + 1);
}

// The parent enforces the cap, on resident memory. This looser one holds while it looks away.
void limit_address_space(std::size_t cap) {
  constexpr std::size_t kSlack = std::size_t{4} << 30U;
  rlimit limit{};
  if (cap == 0 || getrlimit(RLIMIT_AS, &limit) != 0) return;
  const std::size_t wanted = memory_use(getpid()).mapped + 2 * cap + kSlack;
  if (wanted < limit.rlim_cur) limit.rlim_cur = wanted;
  setrlimit(RLIMIT_AS, &limit);
}

bool receive_exactly(void* into, std::size_t size) {
  auto* at = static_cast<char*>(into);
  while (size > 0) {
    const ssize_t count = recv(kWorkerSocket, at, size, 0);
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) return false;
    at += count;
    size -= static_cast<std::size_t>(count);
  }
  return true;
}

bool send_exactly(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = send(kWorkerSocket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) return false;
    bytes.remove_prefix(static_cast<std::size_t>(count));
  }
  return true;
}

std::string serve_one(const WorkerPool::Serve& serve, std::string_view request) {
  try {
    return frame(serve(request), End::Served);
  } catch (const std::bad_alloc&) {
    return frame("it ran out of memory", End::OutOfMemory);
  } catch (const std::exception& error) {
    return frame(error.what(), End::Threw);
  } catch (...) {
    return frame("it threw an unknown exception", End::Threw);
  }
}

// Nothing may unwind or run at exit here: the stack and the statics are the parent's.
[[noreturn]] void serve_until_closed(const WorkerPool::Serve& serve) noexcept {
  FrameHeader header;
  std::string request;
  while (receive_exactly(&header, sizeof header)) {
    request.resize(header.size);
    if (!receive_exactly(request.data(), request.size())) break;
    if (!send_exactly(serve_one(serve, request))) break;
  }
  ::kill(0, SIGKILL);
  _exit(0);
}

std::string describe_death(int status) {
  if (WIFSIGNALED(status)) {
    return fmt::format("it died of signal {} ({})", WTERMSIG(status), strsignal(WTERMSIG(status)));
  }
  return fmt::format("it exited with code {} before it answered", WEXITSTATUS(status));
}

[[noreturn]] void refuse_start(int error) {
  throw UsageError(
      fmt::format("cannot start a worker process: {}; try a smaller -j", std::strerror(error)));
}

}  // namespace

Worker::Worker(const WorkerPool::Serve& serve, WorkerLimits limits) : limits_(limits) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) refuse_start(errno);
  const pid_t parent = getpid();
  if (limits_.memory != 0) inherited_memory_ = memory_use(parent).resident;
  // Or else the worker could print a second copy of what is buffered.
  std::fflush(stdout);
  pid_ = fork();
  if (pid_ == 0) {
    tie_life_to(parent);
    keep_only(ends[1]);
    limit_address_space(limits_.memory);
    serve_until_closed(serve);
  }
  const int error = errno;
  close(ends[1]);
  if (pid_ < 0) {
    close(ends[0]);
    refuse_start(error);
  }
  setpgid(pid_, pid_);
  socket_ = ends[0];
}

Worker::~Worker() {
  if (is_alive()) kill();
}

bool Worker::begin(std::uint64_t ticket, std::string_view request) {
  outbox_ = frame(request, End::Served);
  sent_ = 0;
  if (!send_some()) {
    kill();
    return false;
  }
  ticket_ = ticket;
  begun_ = inspected_ = Clock::now();
  return true;
}

std::optional<WorkerReply> Worker::advance(bool readable) {
  const bool connected = send_some() && (!readable || receive_some());
  if (auto reply = take_reply()) return reply;
  if (!connected) return finish(End::Died, describe_death(kill()));
  return enforce_limits();
}

bool Worker::send_some() {
  while (is_sending()) {
    const ssize_t count =
        send(socket_, outbox_.data() + sent_, outbox_.size() - sent_, MSG_NOSIGNAL | MSG_DONTWAIT);
    if (count < 0) return errno == EAGAIN || errno == EINTR;
    sent_ += static_cast<std::size_t>(count);
  }
  return true;
}

bool Worker::receive_some() {
  std::array<char, 1U << 16U> buffer;
  const ssize_t count = recv(socket_, buffer.data(), buffer.size(), MSG_DONTWAIT);
  if (count < 0) return errno == EAGAIN || errno == EINTR;
  inbox_.append(buffer.data(), static_cast<std::size_t>(count));
  return count > 0;
}

std::optional<WorkerReply> Worker::take_reply() {
  FrameHeader header;
  if (inbox_.size() < sizeof header) return std::nullopt;
  std::memcpy(&header, inbox_.data(), sizeof header);
  const std::size_t received = inbox_.size() - sizeof header;
  if (header.size > kMaxFrameSize || received > header.size ||
      header.end > static_cast<std::uint64_t>(End::OutOfMemory)) {
    kill();
    return finish(End::Died, "it wrote garbage");
  }
  if (received < header.size) return std::nullopt;
  const auto end = static_cast<End>(header.end);
  if (end == End::OutOfMemory) kill();
  return finish(end, inbox_.substr(sizeof header));
}

std::optional<WorkerReply> Worker::enforce_limits() {
  const auto now = Clock::now();
  if (now - inspected_ < kInspectionInterval) return std::nullopt;
  inspected_ = now;
  // A child that outlives the worker keeps the socket open, so its end of file never comes.
  siginfo_t ended{};
  waitid(P_PID, static_cast<id_t>(pid_), &ended, WEXITED | WNOHANG | WNOWAIT);
  if (ended.si_pid != 0) return finish(End::Died, describe_death(kill()));
  if (now - begun_ > limits_.timeout) {
    kill();
    const std::chrono::duration<double> limit = limits_.timeout;
    return finish(End::TimedOut, fmt::format("it passed the time limit of {:g} s", limit.count()));
  }
  if (limits_.memory == 0) return std::nullopt;
  std::size_t added = 0;
  for (const pid_t pid : process_tree(pid_)) {
    const std::size_t resident = memory_use(pid).resident;
    if (resident > inherited_memory_) added += resident - inherited_memory_;
  }
  if (added <= limits_.memory) return std::nullopt;
  kill();
  return finish(End::OutOfMemory,
                fmt::format("it passed the memory cap of {} MiB", limits_.memory >> 20U));
}

WorkerReply Worker::finish(WorkerReply::End end, std::string bytes) {
  const std::chrono::duration<double> taken = Clock::now() - begun_;
  inbox_.clear();
  return {*std::exchange(ticket_, std::nullopt), end, std::move(bytes), taken.count()};
}

int Worker::kill() {
  for (const pid_t pid : process_tree(pid_)) ::kill(pid, SIGKILL);
  ::kill(-pid_, SIGKILL);
  int status = 0;
  while (waitpid(pid_, &status, 0) < 0 && errno == EINTR) {
  }
  close(socket_);
  pid_ = -1;
  return status;
}

}  // namespace b17
