// The clearing runs in a signal handler, which may interrupt malloc. So it is written in system
// calls over fixed buffers, where std::filesystem would otherwise do.
#include "b17/support/termination.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <charconv>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <string_view>
#include <system_error>

#include "b17/support/descriptor.hpp"

namespace b17 {
namespace {

constexpr std::array kTerminationSignals{SIGHUP, SIGINT, SIGTERM};

std::string run_folder;  // empty unless there is a CleanExit
pid_t run_owner = 0;
std::atomic<bool> run_is_ending = false;

sigset_t termination_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : kTerminationSignals) sigaddset(&signals, number);
  return signals;
}

std::filesystem::path system_temporary_folder() {
  const char* chosen = std::getenv("TMPDIR");
  std::error_code ignored;
  return std::filesystem::absolute(chosen != nullptr && *chosen != '\0' ? chosen : "/tmp", ignored);
}

Descriptor open_folder(int parent, const char* name) {
  return Descriptor(::openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
}

template <typename Visit>
void for_each_entry(const Descriptor& folder, Visit visit) {
  alignas(dirent64) std::array<char, 1024> block;
  for (ssize_t size = 0; (size = ::getdents64(folder.number(), block.data(), block.size())) > 0;) {
    for (ssize_t at = 0; at < size;) {
      const auto* entry = reinterpret_cast<const dirent64*>(block.data() + at);
      at += entry->d_reclen;
      const std::string_view name = entry->d_name;
      if (name != "." && name != "..") visit(entry->d_name);
    }
  }
}

// Whether it is gone. No link is followed.
bool remove_tree(int parent, const char* name) {
  if (::unlinkat(parent, name, 0) == 0 || errno == ENOENT) return true;
  const Descriptor folder = open_folder(parent, name);
  for_each_entry(folder, [&](const char* entry) { remove_tree(folder.number(), entry); });
  return ::unlinkat(parent, name, AT_REMOVEDIR) == 0;
}

void kill_descendants(pid_t pid);

// Each is stopped first, so that it starts no child that would be missed.
void kill_listed(const Descriptor& list) {
  std::array<char, 8192> text;
  const ssize_t size = ::read(list.number(), text.data(), text.size());
  const char* const end = text.data() + (size > 0 ? size : 0);
  for (const char* at = text.data(); at < end; ++at) {
    pid_t child = 0;
    at = std::from_chars(at, end, child).ptr;
    // A space follows each number, unless the buffer cut it short.
    if (at == end || child <= 0) return;
    ::kill(child, SIGSTOP);
    kill_descendants(child);
    ::kill(child, SIGKILL);
  }
}

void kill_descendants(pid_t pid) {
  std::array<char, 32> path{};
  fmt::format_to(path.data(), "/proc/{}/task", pid);
  const Descriptor threads = open_folder(AT_FDCWD, path.data());
  for_each_entry(threads, [&](const char* name) {
    const Descriptor thread = open_folder(threads.number(), name);
    kill_listed(Descriptor(::openat(thread.number(), "children", O_RDONLY | O_CLOEXEC)));
  });
}

// A process that was just killed may still finish making a file.
void remove_run_folder() {
  constexpr int kTries = 20;
  constexpr int kPauseMs = 5;
  for (int tries = 0; tries < kTries && !remove_tree(AT_FDCWD, run_folder.c_str()); ++tries) {
    ::poll(nullptr, 0, kPauseMs);
  }
}

void clear_and_end(int number) {
  const int interrupted_errno = errno;
  if (::getpid() == run_owner) {
    run_is_ending = true;
    kill_descendants(run_owner);
    remove_run_folder();
  }
  std::signal(number, SIG_DFL);
  std::raise(number);
  errno = interrupted_errno;
}

}  // namespace

CleanExit::CleanExit() {
  std::uint64_t token = 0;
  if (::getentropy(&token, sizeof token) != 0) token = static_cast<std::uint64_t>(::getpid());
  run_folder = system_temporary_folder() / fmt::format("b17c-{:016x}", token);
  run_owner = ::getpid();
  struct sigaction clearing{};
  clearing.sa_handler = clear_and_end;
  clearing.sa_mask = termination_signals();
  for (const int number : kTerminationSignals) {
    struct sigaction inherited{};
    ::sigaction(number, nullptr, &inherited);
    if (inherited.sa_handler != SIG_IGN) ::sigaction(number, &clearing, nullptr);
  }
}

CleanExit::~CleanExit() {
  // The handler is at work on another thread, and its signal must be what ends the process.
  while (run_is_ending) ::pause();
  if (::access(run_folder.c_str(), F_OK) == 0) remove_run_folder();
  run_owner = 0;
  run_folder.clear();
}

std::string temporary_root() {
  if (run_folder.empty()) return system_temporary_folder();
  while (run_is_ending) ::pause();
  struct stat found{};
  if (::mkdir(run_folder.c_str(), S_IRWXU) == 0 ||
      (errno == EEXIST && ::lstat(run_folder.c_str(), &found) == 0 && S_ISDIR(found.st_mode) &&
       found.st_uid == ::geteuid())) {
    return run_folder;
  }
  fail_with_errno("make a temporary folder (TMPDIR says where) in",
                  system_temporary_folder().string());
}

Uninterrupted::Uninterrupted() {
  const sigset_t held = termination_signals();
  ::pthread_sigmask(SIG_BLOCK, &held, &before_);
}

Uninterrupted::~Uninterrupted() { ::pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

}  // namespace b17
