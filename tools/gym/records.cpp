#include "records.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstring>
#include <utility>

#include "b17/errors.hpp"
#include "b17/support/files.hpp"
#include "b17/support/text.hpp"

namespace b17::gym {

File::File(std::string path, int flags, unsigned mode)
    : path_(std::move(path)),
      number_(path_ == "-" && flags == O_RDONLY ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                                : ::open(path_.c_str(), flags | O_CLOEXEC, mode)) {
  if (number_ < 0) fail("open");
}

File::~File() { ::close(number_); }

void File::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = TEMP_FAILURE_RETRY(::write(number_, bytes.data(), bytes.size()));
    if (count < 0) fail("write");
    bytes.remove_prefix(static_cast<std::size_t>(count));
  }
  if (::fdatasync(number_) != 0) fail("write");
}

void File::fail(std::string_view verb) const {
  throw UsageError(fmt::format("cannot {} {}: {}", verb, path_, std::strerror(errno)));
}

LineReader::LineReader(const std::string& path, std::size_t limit)
    : file_(path, O_RDONLY), limit_(limit), block_(std::size_t{1} << 16U, '\0') {}

// Whether it learnt anything: more bytes, or that there are none.
bool LineReader::fill(bool wait) {
  pollfd ready{file_.number(), POLLIN, 0};
  if (TEMP_FAILURE_RETRY(::poll(&ready, 1, wait ? -1 : 0)) == 0) return false;
  const ssize_t count = TEMP_FAILURE_RETRY(::read(file_.number(), block_.data(), block_.size()));
  if (count < 0) file_.fail("read");
  unread_ = std::string_view(block_).substr(0, static_cast<std::size_t>(count));
  ended_ = count == 0;
  return true;
}

std::optional<Line> LineReader::next(bool wait) {
  while (!ended_) {
    if (unread_.empty() && !fill(wait)) break;
    const std::size_t newline = unread_.find('\n');
    const bool is_whole = newline != std::string_view::npos;
    const std::string_view piece = unread_.substr(0, newline);
    unread_.remove_prefix(piece.size() + (is_whole ? 1 : 0));
    consumed_ += piece.size() + (is_whole ? 1 : 0);
    begun_.too_long |= begun_.text.size() + piece.size() > limit_;
    if (begun_.too_long) {
      begun_.text.clear();
    } else {
      begun_.text += piece;
    }
    if (!is_whole && !ended_) continue;
    Line line = std::exchange(begun_, {.number = begun_.number + 1, .offset = consumed_});
    line.has_newline = is_whole;
    const std::string_view content = trim(line.text);
    if (line.too_long || (!content.empty() && content != "\uFEFF")) return line;
  }
  return std::nullopt;
}

json::object parse_object(std::string_view text, std::string_view where) {
  json::value value = parse_json(text, where);
  if (!value.is_object()) throw UsageError(fmt::format("{}: this must be a JSON object", where));
  return std::move(value.get_object());
}

std::optional<std::string> optional_text(const json::object& record, std::string_view key) {
  const json::value* value = record.if_contains(key);
  if (value == nullptr || !value->is_string()) return std::nullopt;
  return std::string(value->get_string());
}

std::string text_field(const json::object& record, std::string_view key, std::string_view where) {
  if (auto text = optional_text(record, key)) return std::move(*text);
  throw UsageError(fmt::format("{}: `{}` must be a string", where, key));
}

std::int64_t integer_field(const json::object& record, std::string_view key,
                           std::string_view where) {
  const json::value* value = record.if_contains(key);
  if (value != nullptr && value->is_int64()) return value->get_int64();
  throw UsageError(fmt::format("{}: `{}` must be an integer", where, key));
}

void refuse_newer(const json::object& stored, std::int64_t version, std::string_view where) {
  if (!stored.contains("version")) return;
  if (const std::int64_t found = integer_field(stored, "version", where); found > version) {
    throw UsageError(
        fmt::format("{}: this is version {} of the format, and this b17c reads {}; "
                    "use a newer b17c",
                    where, found, version));
  }
}

json::value field_or_null(const json::object& record, std::string_view key) {
  const json::value* value = record.if_contains(key);
  return value == nullptr ? json::value() : *value;
}

void print_line(const json::value& record) { write_stdout(one_line_json(record) + "\n"); }

double rounded(double number, int decimals) {
  const double scale = std::pow(10, decimals);
  return std::round(number * scale) / scale;
}

}  // namespace b17::gym
