// JSON Lines, read as they arrive and written so that a kill loses no whole one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "b17/support/descriptor.hpp"
#include "b17/support/json.hpp"
#include "b17/support/line_reader.hpp"

namespace b17::gym {

inline constexpr std::size_t kMaxLineBytes = std::size_t{256} << 20U;

// A file to write to.
class File {
 public:
  // Throws UsageError.
  File(std::string path, int flags, unsigned mode = 0666);

  int number() const { return descriptor_.number(); }
  // Returns once the bytes are on the disk.
  void write(std::string_view bytes) const;
  // Throws UsageError with the cause of the system call that has just failed.
  [[noreturn]] void fail(std::string_view verb) const;

 private:
  std::string path_;
  Descriptor descriptor_;
};

// These throw UsageError, which begins with `where`.
json::object parse_object(std::string_view text, std::string_view where);
json::object parse_record(const Line& line, std::string_view where);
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
