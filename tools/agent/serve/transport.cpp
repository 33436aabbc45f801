#include "serve/transport.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <boost/json/parse.hpp>
#include <cerrno>
#include <csignal>

#include "b17/errors.hpp"
#include "b17/support/text.hpp"

namespace b17::agent {
namespace {

constexpr std::size_t kLongestMember = 256;
constexpr std::size_t kReadBytes = std::size_t{64} << 10U;

// Moves a standard stream to a descriptor of its own, and puts `replacement` in its place.
int take_over(int stream, int replacement) {
  const int taken = ::fcntl(stream, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  if (taken < 0) throw UsageError("the server needs standard input and output to be open");
  ::dup2(replacement, stream);
  return taken;
}

void extend(Line& line, std::string_view piece) {
  if (!line.too_long && line.text.size() + piece.size() > kMaxMessageBytes) {
    line.too_long = true;
    line.finder.feed(line.text);
    std::string().swap(line.text);
  }
  if (line.too_long) {
    line.finder.feed(piece);
  } else {
    line.text += piece;
  }
}

}  // namespace

void IdFinder::feed(std::string_view bytes) {
  for (const char byte : bytes) {
    const bool is_syntax = !in_string_;
    if (byte == '"' && !escaped_) in_string_ = !in_string_;
    escaped_ = in_string_ && !escaped_ && byte == '\\';

    if (is_syntax && (byte == '{' || byte == '[')) {
      ++depth_;
    } else if (is_syntax && (byte == '}' || byte == ']')) {
      const bool closes_all = depth_ == 1;
      if (depth_ > 0) --depth_;
      if (closes_all) end_member();
    } else if (is_syntax && byte == ',' && depth_ == 1) {
      end_member();
    } else if (depth_ == 1 && member_.size() < kLongestMember) {
      member_ += byte;
    }
  }
}

void IdFinder::end_member() {
  if (trim(member_).starts_with("\"id\"")) id_member_ = member_;
  member_.clear();
}

json::value IdFinder::id() const {
  boost::system::error_code error;
  const json::value parsed = json::parse("{" + id_member_ + "}", error);
  return error || parsed.as_object().empty() ? json::value() : parsed.as_object().begin()->value();
}

Transport::Transport() {
  const int nothing = ::open("/dev/null", O_RDONLY | O_CLOEXEC);
  input_ = take_over(STDIN_FILENO, nothing);
  output_ = take_over(STDOUT_FILENO, STDERR_FILENO);
  ::close(nothing);
  std::signal(SIGPIPE, SIG_IGN);
}

bool Transport::fill() {
  buffer_.resize(kReadBytes);
  ssize_t count = 0;
  do {
    count = ::read(input_, buffer_.data(), buffer_.size());
  } while (count < 0 && errno == EINTR);
  buffer_.resize(count > 0 ? static_cast<std::size_t>(count) : 0);
  consumed_ = 0;
  return count > 0;
}

std::optional<Line> Transport::read() {
  Line line;
  while (consumed_ < buffer_.size() || fill()) {
    const std::string_view rest = std::string_view(buffer_).substr(consumed_);
    const std::size_t end = rest.find('\n');
    extend(line, rest.substr(0, end));
    consumed_ = end == std::string_view::npos ? buffer_.size() : consumed_ + end + 1;
    if (end != std::string_view::npos) return line;
  }
  if (line.text.empty() && !line.too_long) return std::nullopt;
  return line;
}

bool Transport::write(const json::object& message) {
  const std::string line = one_line_json(message) + "\n";
  const std::lock_guard lock(writing_);
  for (std::string_view rest = line; !rest.empty();) {
    const ssize_t count = ::write(output_, rest.data(), rest.size());
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) rest.remove_prefix(static_cast<std::size_t>(count));
  }
  return true;
}

}  // namespace b17::agent
