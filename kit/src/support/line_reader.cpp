#include "b17/support/line_reader.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

#include "b17/support/text.hpp"
#include "b17/support/unicode.hpp"

namespace b17 {

LineReader::LineReader(const std::string& path, std::size_t limit)
    : LineReader(
          path == "-" ? Descriptor(::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)) : open_to_read(path),
          path == "-" ? "standard input" : path, limit) {}

LineReader::LineReader(Descriptor input, std::string name, std::size_t limit, Overflow overflow)
    : input_(std::move(input)),
      name_(std::move(name)),
      limit_(limit),
      overflow_(std::move(overflow)) {
  if (!input_) fail_with_errno("read", name_);
}

// Whether it learnt anything: more bytes, or that there are none.
bool LineReader::fill(bool wait) {
  constexpr std::size_t kBlockBytes = std::size_t{64} << 10U;
  pollfd ready{input_.number(), POLLIN, 0};
  if (TEMP_FAILURE_RETRY(::poll(&ready, 1, wait ? -1 : 0)) == 0) return false;
  before_block_ += std::exchange(used_, 0);
  block_.resize(kBlockBytes);
  const ssize_t count = TEMP_FAILURE_RETRY(::read(input_.number(), block_.data(), block_.size()));
  ended_ = count <= 0;
  block_.resize(ended_ ? 0 : static_cast<std::size_t>(count));
  if (count < 0) fail_with_errno("read", name_);
  return true;
}

void LineReader::keep(std::string_view piece) {
  used_ += piece.size();
  if (!begun_.too_long && begun_.text.size() + piece.size() <= limit_) {
    begun_.text += piece;
    return;
  }
  begun_.too_long = true;
  const std::string dropped = std::exchange(begun_.text, {});
  if (!overflow_) return;
  overflow_(dropped);
  overflow_(piece);
}

Line LineReader::finish_line(bool has_newline) {
  begun_.has_newline = has_newline;
  return std::exchange(begun_, {.number = begun_.number + 1, .offset = before_block_ + used_});
}

std::optional<Line> LineReader::next(bool wait) {
  while (!ended_ && (!unread().empty() || fill(wait))) {
    keep(unread().substr(0, unread().find('\n')));
    if (!unread().empty()) {
      ++used_;
      return finish_line(true);
    }
    if (ended_ && (begun_.too_long || !begun_.text.empty())) return finish_line(false);
  }
  return std::nullopt;
}

std::optional<Line> LineReader::next_not_blank(bool wait) {
  while (std::optional<Line> line = next(wait)) {
    if (line->too_long || !trim(without_byte_order_mark(line->text)).empty()) return line;
  }
  return std::nullopt;
}

std::optional<Line> LineReader::next_bytes(std::size_t count) {
  while (count > 0) {
    if (ended_) return std::nullopt;
    if (unread().empty()) fill(true);
    const std::string_view piece = unread().substr(0, count);
    count -= piece.size();
    keep(piece);
  }
  return finish_line(false);
}

}  // namespace b17
