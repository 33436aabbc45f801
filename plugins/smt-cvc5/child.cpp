#include "child.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <exception>
#include <new>
#include <string>
#include <string_view>

#include "b17/support/text.hpp"

namespace b17::smt_cvc5 {
namespace {

// Never destroyed: a thread's store of terms may go before its other objects do.
cvc5::Solver& untouched_solver() {
  thread_local auto* const solver = new cvc5::Solver;
  return *solver;
}

smt::Answer failure(std::string_view cause) {
  return {.status = smt::Status::Error, .detail = shorten(trim(cause), 300)};
}

smt::Answer guarded(const std::function<smt::Answer(cvc5::Solver&)>& work, cvc5::Solver& solver) {
  try {
    return work(solver);
  } catch (const std::bad_alloc&) {
    return {.status = smt::Status::Stopped, .detail = "cvc5 ran out of memory"};
  } catch (const std::exception& error) {
    return failure(fmt::format("cvc5 says: {}", error.what()));
  } catch (...) {
    // Nothing may unwind into the parent's code.
    return failure("cvc5 threw something that is no exception");
  }
}

bool send_all(int pipe, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(pipe, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(written);
  }
  return true;
}

std::string receive_all(int pipe) {
  std::string bytes;
  std::array<char, 4096> buffer{};
  while (true) {
    const ssize_t got = read(pipe, buffer.data(), buffer.size());
    if (got > 0) bytes.append(buffer.data(), got);
    if (got == 0 || (got < 0 && errno != EINTR)) return bytes;
  }
}

smt::Answer outcome(pid_t child, const std::string& bytes) {
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  if (WIFSIGNALED(status)) {
    return failure(fmt::format("cvc5 died: {}", strsignal(WTERMSIG(status))));
  }
  if (WEXITSTATUS(status) != 0 || bytes.empty()) return failure("cvc5 ended without an answer");
  return smt::decode_answer(bytes);
}

}  // namespace

std::string library_version() { return untouched_solver().getVersion(); }

smt::Answer in_child(const std::function<smt::Answer(cvc5::Solver&)>& work) {
  cvc5::Solver& solver = untouched_solver();
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    return failure(fmt::format("no pipe for cvc5: {}", std::strerror(errno)));
  }
  const auto [reading, writing] = ends;
  const pid_t parent = getpid();
  const pid_t child = fork();
  if (child == 0) {
    // cvc5 can't be interrupted, so it must not outlive a worker that was killed.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    _exit(getppid() == parent && send_all(writing, smt::encode(guarded(work, solver))) ? 0 : 1);
  }
  const int cause = errno;
  close(writing);
  const std::string bytes = receive_all(reading);
  close(reading);
  if (child < 0) return failure(fmt::format("can't start cvc5: {}", std::strerror(cause)));
  return outcome(child, bytes);
}

}  // namespace b17::smt_cvc5
