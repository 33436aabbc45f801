#include "host/streams.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

namespace b17::interp {
namespace {

constexpr std::size_t kBufferBytes = std::size_t{32} << 10U;
constexpr std::uint64_t kMostBytesRead = std::uint64_t{1} << 60U;  // std.io's MAX_BYTES

// Repeats a transfer that a signal cut short, or that a stream inherited as non-blocking put off.
template <typename Transfer>
ssize_t patiently(const Descriptor& file, std::int16_t readiness, Transfer transfer) {
  while (true) {
    const ssize_t count = transfer();
    if (count >= 0 || (errno != EINTR && errno != EAGAIN)) return count;
    pollfd waited{.fd = file.number(), .events = readiness, .revents = 0};
    ::poll(&waited, 1, -1);
  }
}

}  // namespace

Errno Input::refill() {
  taken_ = filled_ = 0;
  if (!file_) {
    for (; filled_ == 0 && !chunks_.empty(); chunks_.pop_front()) {
      buffer_ = std::move(chunks_.front());
      filled_ = buffer_.size();
    }
    return filled_ == 0 && fails_ ? EIO : 0;
  }
  buffer_.resize(kBufferBytes);
  const ssize_t count = patiently(
      file_, POLLIN, [&] { return ::read(file_.number(), buffer_.data(), buffer_.size()); });
  if (count < 0) return errno;
  filled_ = static_cast<std::size_t>(count);
  return 0;
}

Errno Input::read(std::size_t most, std::string_view& bytes) {
  bytes = {};
  if (at_end_ || most == 0) return 0;
  if (taken_ == filled_) {
    if (const Errno error = refill()) return error;
    at_end_ = filled_ == 0;
  }
  const std::size_t count = std::min(most, filled_ - taken_);
  if (total_ + count > kMostBytesRead) return EFBIG;
  bytes = std::string_view(buffer_).substr(taken_, count);
  taken_ += count;
  total_ += count;
  return 0;
}

std::deque<std::string> Input::unread_chunks() const {
  std::deque<std::string> chunks = chunks_;
  if (!file_ && taken_ < filled_) chunks.push_front(buffer_.substr(taken_));
  return chunks;
}

void Output::deliver(std::string_view bytes) {
  if (!file_) {
    kept_ += bytes;
    if (is_full_ && !bytes.empty()) error_ = ENOSPC;
    return;
  }
  while (error_ == 0 && !bytes.empty()) {
    const ssize_t count = patiently(
        file_, POLLOUT, [&] { return ::write(file_.number(), bytes.data(), bytes.size()); });
    if (count > 0) {
      bytes.remove_prefix(static_cast<std::size_t>(count));
    } else {
      error_ = count < 0 ? errno : EIO;
    }
  }
}

Errno Output::write(std::string_view bytes) {
  const std::size_t room = role_ == Role::Stderr ? 0 : kBufferBytes;
  if (buffer_.size() + bytes.size() > room) flush();
  if (error_ != 0 || bytes.size() >= room) {
    deliver(bytes);
  } else {
    buffer_ += bytes;
  }
  return error_;
}

Errno Output::flush() {
  deliver(buffer_);
  buffer_.clear();
  return error_;
}

Errno Output::finish() {
  const bool was_told = is_broken() && role_ != Role::Stdout;
  flush();
  if (role_ == Role::Socket) ::shutdown(file_.number(), SHUT_WR);
  return was_told || !file_ || role_ == Role::Socket ? 0 : error_;
}

}  // namespace b17::interp
