#include "b17/support/process.hpp"

#include <poll.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdint>

#include "support/spawn.hpp"

namespace b17 {
namespace {

// Fails with EPIPE instead of raising SIGPIPE, whatever this process does about that signal.
ssize_t write_without_signal(int descriptor, std::string_view bytes) {
  sigset_t broken_pipe;
  sigset_t before;
  sigemptyset(&broken_pipe);
  sigaddset(&broken_pipe, SIGPIPE);
  ::pthread_sigmask(SIG_BLOCK, &broken_pipe, &before);
  const ssize_t count = ::write(descriptor, bytes.data(), bytes.size());
  const int error = errno;
  if (count != static_cast<ssize_t>(bytes.size())) {
    const timespec at_once{};
    ::sigtimedwait(&broken_pipe, nullptr, &at_once);
  }
  ::pthread_sigmask(SIG_SETMASK, &before, nullptr);
  errno = error;
  return count;
}

// Every wait feeds its input and drains both its outputs, so that neither side can block the other.
class RunningProgram {
 public:
  RunningProgram(const ProcessRequest& request, bool own_group)
      : child_(spawn(request, own_group)),
        exit_notice_(static_cast<int>(::syscall(SYS_pidfd_open, child_.pid, 0))),
        own_group_(own_group),
        timeout_(request.timeout),
        max_output_(request.max_output) {}
  ~RunningProgram() {
    // A forked copy of this object doesn't own the child.
    if (::getpid() == parent_) end();
  }
  RunningProgram(const RunningProgram&) = delete;
  RunningProgram& operator=(const RunningProgram&) = delete;

  int pid() const { return child_.pid; }

  bool send(std::string_view text) {
    unsent_ = text;
    wait_until([&] { return unsent_.empty() || !child_.in; });
    return std::exchange(unsent_, {}).empty();
  }

  std::optional<std::string> read_line() {
    std::string& out = result_.out;
    std::size_t newline = 0;
    wait_until([&] {
      newline = std::min(out.find('\n', newline), out.size());
      return newline < out.size() || !child_.out;
    });
    const bool cut_short = result_.timed_out || result_.output_cut;
    if (out.empty() || (newline == out.size() && cut_short)) return std::nullopt;
    std::string line = out.substr(0, newline);
    out.erase(0, newline + 1);
    return line;
  }

  ProcessResult finish(std::string_view last_input) {
    unsent_ = last_input;
    wait_until([&] {
      if (unsent_.empty()) child_.in.close();
      return false;
    });
    unsent_ = {};
    return std::move(result_);
  }

 private:
  using Clock = std::chrono::steady_clock;

  // Also returns once the program has ended. Each wait has the whole timeout.
  template <typename Condition>
  void wait_until(Condition is_met) {
    const Clock::time_point start = Clock::now();
    while (!is_met() && !ended_) {
      // With no notice of its exit (before Linux 5.3), look often.
      std::chrono::milliseconds patience(exit_notice_ ? 60'000 : 5);
      if (timeout_) {
        const auto spent = std::chrono::floor<std::chrono::milliseconds>(Clock::now() - start);
        patience = std::min(patience, *timeout_ - spent);
      }
      exchange(static_cast<int>(std::max<std::int64_t>(patience.count(), 0)));
      const bool exited = has_exited();
      result_.timed_out = !exited && patience.count() <= 0;
      if (exited || result_.timed_out || result_.output_cut) end();
    }
  }

  void exchange(int milliseconds) {
    std::array<pollfd, 4> ready{{{unsent_.empty() ? -1 : child_.in.number(), POLLOUT, 0},
                                 {child_.out.number(), POLLIN, 0},
                                 {child_.err.number(), POLLIN, 0},
                                 {exit_notice_.number(), POLLIN, 0}}};
    if (::poll(ready.data(), ready.size(), milliseconds) <= 0) return;
    if (ready[0].revents != 0) feed();
    if (ready[1].revents != 0) take(child_.out, result_.out);
    if (ready[2].revents != 0) take(child_.err, result_.err);
  }

  void feed() {
    const ssize_t count = write_without_signal(child_.in.number(), unsent_);
    if (count >= 0) {
      unsent_.remove_prefix(static_cast<std::size_t>(count));
    } else if (errno != EAGAIN && errno != EINTR) {
      child_.in.close();
    }
  }

  // Whether more may be there at once.
  bool take(Descriptor& stream, std::string& into) {
    if (!stream || result_.output_cut) return false;
    std::array<char, 65536> block;
    const ssize_t count = ::read(stream.number(), block.data(), block.size());
    if (count == 0) stream.close();
    if (count <= 0) return false;
    const std::size_t room = max_output_ - result_.out.size() - result_.err.size();
    result_.output_cut = static_cast<std::size_t>(count) > room;
    into.append(block.data(), std::min(static_cast<std::size_t>(count), room));
    return true;
  }

  // Leaves it unreaped, so that its number still names its group.
  bool has_exited() const {
    siginfo_t info{};
    const auto id = static_cast<id_t>(child_.pid);
    return ::waitid(P_PID, id, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
  }

  void end() {
    if (std::exchange(ended_, true)) return;
    if (own_group_) ::kill(-child_.pid, SIGKILL);
    ::kill(child_.pid, SIGKILL);
    int status = 0;
    if (TEMP_FAILURE_RETRY(::waitpid(child_.pid, &status, 0)) == child_.pid) {
      if (WIFEXITED(status)) result_.exit_code = WEXITSTATUS(status);
      if (WIFSIGNALED(status)) result_.signal = WTERMSIG(status);
    }
    while (take(child_.out, result_.out) || take(child_.err, result_.err)) {
    }
  }

  Spawned child_;
  Descriptor exit_notice_;
  int parent_ = ::getpid();
  bool own_group_;
  std::optional<std::chrono::milliseconds> timeout_;
  std::size_t max_output_;
  std::string_view unsent_;
  ProcessResult result_;
  bool ended_ = false;
};

}  // namespace

ProcessResult run_process(const ProcessRequest& request) {
  // Only the terminal's own group may ask for a passphrase, which an unhurried program might do.
  const bool may_prompt = !request.timeout && ::isatty(STDERR_FILENO) == 1;
  return RunningProgram(request, !may_prompt).finish(request.input);
}

struct Dialogue::State {
  explicit State(const ProcessRequest& request) : program(request, true) {}
  RunningProgram program;
};

Dialogue::Dialogue(const ProcessRequest& request) : state_(std::make_unique<State>(request)) {
  send(request.input);
}
Dialogue::~Dialogue() = default;

bool Dialogue::send(std::string_view text) { return state_->program.send(text); }
std::optional<std::string> Dialogue::read_line() { return state_->program.read_line(); }
int Dialogue::pid() const { return state_->program.pid(); }
ProcessResult Dialogue::finish() { return state_->program.finish({}); }

}  // namespace b17
