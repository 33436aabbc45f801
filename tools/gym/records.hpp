// JSON Lines, read as they arrive and written so that a kill loses no whole one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "b17/support/json.hpp"

namespace b17::gym {

inline constexpr std::size_t kMaxLineBytes = std::size_t{256} << 20U;

// An open file.
class File {
 public:
  // `-` is standard input. Throws UsageError.
  File(std::string path, int flags, unsigned mode = 0666);
  ~File();
  File(const File&) = delete;
  File& operator=(const File&) = delete;

  int number() const { return number_; }
  // Returns once the bytes are on the disk.
  void write(std::string_view bytes) const;
  // Throws UsageError with the cause of the system call that has just failed.
  [[noreturn]] void fail(std::string_view verb) const;

 private:
  std::string path_;
  int number_ = -1;
};

struct Line {
  std::size_t number = 0;  // from 1
  std::uint64_t offset = 0;
  std::string text;  // empty if it is too long
  bool too_long = false;
  bool has_newline = true;
};

// Passes over blank lines.
class LineReader {
 public:
  explicit LineReader(const std::string& path, std::size_t limit = kMaxLineBytes);

  // Nothing at the end, or if `wait` is off and no whole line has come yet.
  std::optional<Line> next(bool wait = true);
  bool at_end() const { return ended_; }

 private:
  bool fill(bool wait);

  File file_;
  std::size_t limit_;
  std::string block_;
  std::string_view unread_;
  std::uint64_t consumed_ = 0;
  Line begun_{.number = 1};
  bool ended_ = false;
};

// These throw UsageError, which begins with `where`.
json::object parse_object(std::string_view text, std::string_view where);
std::string text_field(const json::object& record, std::string_view key, std::string_view where);
std::int64_t integer_field(const json::object& record, std::string_view key,
                           std::string_view where);
// A stored object with no `version` is of the first.
void refuse_newer(const json::object& stored, std::int64_t version, std::string_view where);

json::value field_or_null(const json::object& record, std::string_view key);
std::optional<std::string> optional_text(const json::object& record, std::string_view key);

template <typename T>
json::value or_null(const std::optional<T>& value) {
  return value ? json::value(*value) : json::value();
}

void print_line(const json::value& record);
double rounded(double number, int decimals);

}  // namespace b17::gym
