#include "records.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cmath>
#include <utility>

#include "b17/errors.hpp"
#include "b17/support/files.hpp"

namespace b17::gym {
namespace {

json::object as_record(json::value value, std::string_view where) {
  if (!value.is_object()) throw UsageError(fmt::format("{}: this must be a JSON object", where));
  return std::move(value.get_object());
}

}  // namespace

File::File(std::string path, int flags, unsigned mode)
    : path_(std::move(path)), descriptor_(::open(path_.c_str(), flags | O_CLOEXEC, mode)) {
  if (!descriptor_) fail("open");
}

void File::write(std::string_view bytes) const {
  if (!write_fully(number(), bytes) || ::fdatasync(number()) != 0) fail("write");
}

void File::fail(std::string_view verb) const { fail_with_errno(verb, path_); }

json::object parse_object(std::string_view text, std::string_view where) {
  return as_record(parse_json(text, where), where);
}

json::object parse_record(const Line& line, std::string_view where) {
  return as_record(parse_json_line(line.text, where), where);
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
