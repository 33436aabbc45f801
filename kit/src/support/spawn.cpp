#include "support/spawn.hpp"

// Spares every start of b17c the loading of Boost.Filesystem.
#define BOOST_PROCESS_USE_STD_FS

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <boost/process/child.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <system_error>

#include "b17/support/errors.hpp"
#include "b17/support/text.hpp"

namespace b17 {
namespace {

constexpr int kCannotRun = 126;

struct Pipe {
  Pipe() {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) fail_with_errno("make", "a pipe");
    read = Descriptor(ends[0]);
    write = Descriptor(ends[1]);
  }

  Descriptor read;
  Descriptor write;
};

Descriptor non_blocking(Descriptor end) {
  ::fcntl(end.number(), F_SETFL, O_NONBLOCK);
  return end;
}

std::vector<std::string> environment_of(const ProcessRequest& request) {
  std::map<std::string, std::string> added;
  for (const auto& [name, value] : request.environment) added[name] = value;
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string text = *entry;
    if (!added.contains(text.substr(0, text.find('=')))) entries.push_back(text);
  }
  for (const auto& [name, value] : added) entries.push_back(fmt::format("{}={}", name, value));
  return entries;
}

std::vector<char*> null_ended(std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1, nullptr);
  std::ranges::transform(strings, pointers.begin(), [](std::string& text) { return text.data(); });
  return pointers;
}

void keep_only_standard_streams() {
  if (::close_range(STDERR_FILENO + 1, ~0U, CLOSE_RANGE_CLOEXEC) == 0) return;
  constexpr int kUsualLimit = 1024;  // for kernels before 5.11
  for (int number = STDERR_FILENO + 1; number < kUsualLimit; ++number) {
    ::fcntl(number, F_SETFD, FD_CLOEXEC);
  }
}

void restore_signals() {
  std::signal(SIGPIPE, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  ::sigprocmask(SIG_SETMASK, &none, nullptr);
}

void die_with(const Descriptor& lifeline, int owner) {
  ::fcntl(lifeline.number(), F_SETFD, 0);
  ::fcntl(lifeline.number(), F_SETOWN, owner);
  ::fcntl(lifeline.number(), F_SETSIG, SIGKILL);
  ::fcntl(lifeline.number(), F_SETFL, O_ASYNC);
}

class Launch {
 public:
  Launch(const ProcessRequest& request, bool own_group)
      : request_(request), own_group_(own_group) {}

  Spawned start(const std::string& program) {
    namespace process = boost::process;
    // Boost.Process would strip quotes from arguments and split values at colons, so both lists
    // are handed to it ready-made.
    std::vector<std::string> arguments = request_.command;
    std::vector<std::string> environment = environment_of(request_);
    const std::vector<char*> argv = null_ended(arguments);
    std::vector<char*> envp = null_ended(environment);
    const auto set_up = [&](auto& executor) {
      executor.cmd_line = argv.data();
      executor.env = envp.data();
      prepare_child();
    };
    process::child child(process::exe = program, process::extend::on_exec_setup = set_up);
    child.detach();
    return {.pid = child.id(),
            .in = non_blocking(std::move(in_.write)),
            .out = non_blocking(std::move(out_.read)),
            .err = non_blocking(std::move(err_.read)),
            .lifeline = std::move(lifeline_.write)};
  }

 private:
  // Runs between fork and exec, where only system calls are safe.
  void prepare_child() const {
    if (own_group_) ::setpgid(0, 0);
    ::dup2(in_.read.number(), STDIN_FILENO);
    ::dup2(out_.write.number(), STDOUT_FILENO);
    ::dup2(err_.write.number(), STDERR_FILENO);
    keep_only_standard_streams();
    die_with(lifeline_.read, own_group_ ? -::getpid() : ::getpid());
    restore_signals();
    if (!request_.folder.empty() && ::chdir(request_.folder.c_str()) != 0) ::_exit(kCannotRun);
    if (request_.max_memory != 0) {
      const rlimit cap{request_.max_memory, request_.max_memory};
      ::setrlimit(RLIMIT_AS, &cap);
    }
  }

  const ProcessRequest& request_;
  bool own_group_;
  Pipe in_;
  Pipe out_;
  Pipe err_;
  Pipe lifeline_;
};

bool is_program(const std::string& path) {
  std::error_code ignored;
  return ::access(path.c_str(), X_OK) == 0 && std::filesystem::is_regular_file(path, ignored);
}

}  // namespace

std::optional<std::string> find_program(const std::string& name) {
  std::vector<std::string> candidates;
  if (name.find('/') != std::string::npos) {
    candidates.push_back(name);
  } else {
    const char* path = std::getenv("PATH");
    for (const std::string& folder : split(path != nullptr ? path : "/usr/bin:/bin", ':')) {
      candidates.push_back(fmt::format("{}/{}", folder, name));
    }
  }
  const auto found = std::ranges::find_if(candidates, is_program);
  if (found == candidates.end()) return std::nullopt;
  return std::filesystem::absolute(*found).string();
}

int run_attached(const std::vector<std::string>& command) {
  constexpr int kFirstSignalCode = 128;
  std::vector<std::string> arguments = command;
  const std::vector<char*> argv = null_ended(arguments);
  const int pid = ::fork();
  if (pid < 0) fail_with_errno("run", command.front());
  if (pid == 0) {
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    keep_only_standard_streams();
    restore_signals();
    ::execv(argv.front(), argv.data());
    ::_exit(kCannotRun);
  }
  int status = 0;
  if (TEMP_FAILURE_RETRY(::waitpid(pid, &status, 0)) != pid) fail_with_errno("await", argv.front());
  return WIFEXITED(status) ? WEXITSTATUS(status) : kFirstSignalCode + WTERMSIG(status);
}

Spawned spawn(const ProcessRequest& request, bool own_group) {
  if (request.command.empty()) throw UsageError("cannot run an empty command");
  const std::string& name = request.command.front();
  const auto program = find_program(name);
  if (!program) {
    throw UsageError(
        fmt::format("cannot run `{}`: no such program; install it, or give its full path", name));
  }
  if (std::error_code ignored;
      !request.folder.empty() && !std::filesystem::is_directory(request.folder, ignored)) {
    throw UsageError(fmt::format("cannot run `{}` in {}: no such folder", name, request.folder));
  }
  try {
    return Launch(request, own_group).start(*program);
  } catch (const std::system_error& error) {
    throw UsageError(fmt::format("cannot run `{}`: {}", name, error.code().message()));
  }
}

}  // namespace b17
