#include "b17/support/descriptor.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

namespace b17 {
namespace {

// Whether a failed call is worth making again. An inherited descriptor may be non-blocking.
bool wait_to_retry(int descriptor, short events) {
  if (errno != EAGAIN) return errno == EINTR;
  pollfd wanted{.fd = descriptor, .events = events};
  ::poll(&wanted, 1, -1);
  return true;
}

std::size_t expected_size(int descriptor) {
  struct stat status{};
  const bool known = ::fstat(descriptor, &status) == 0 && status.st_size > 0;
  return known ? static_cast<std::size_t>(status.st_size) : 4096;
}

}  // namespace

void Descriptor::close() {
  if (number_ >= 0) ::close(std::exchange(number_, -1));
}

void fail_with_errno(std::string_view action, std::string_view what) {
  const std::string cause = std::generic_category().message(errno);
  throw UsageError(fmt::format("cannot {} {}: {}", action, what, cause));
}

Descriptor open_to_read(const std::string& path) {
  Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) fail_with_errno("read", path);
  return file;
}

std::string read_up_to(int descriptor, std::size_t limit, std::string_view what) {
  std::string bytes(std::min(limit, expected_size(descriptor) + 1), '\0');
  std::size_t filled = 0;
  while (filled < limit) {
    if (filled == bytes.size()) bytes.resize(std::min(limit, 2 * filled));
    const ssize_t count = ::read(descriptor, bytes.data() + filled, bytes.size() - filled);
    if (count == 0) break;
    if (count > 0) {
      filled += static_cast<std::size_t>(count);
    } else if (!wait_to_retry(descriptor, POLLIN)) {
      fail_with_errno("read", what);
    }
  }
  bytes.resize(filled);
  return bytes;
}

bool write_fully(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(count));
    } else if (!wait_to_retry(descriptor, POLLOUT)) {
      return false;
    }
  }
  return true;
}

}  // namespace b17
