#include "b17/support/json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>

namespace b17 {
namespace {

// The length of the well-formed multi-byte sequence that opens `text`, or 0.
std::size_t utf8_sequence_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const std::size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (lead < 0xC2 || lead > 0xF4 || text.size() < length) return 0;
  char32_t point = lead & (0x7FU >> length);
  for (const char c : text.substr(1, length - 1)) {
    const auto byte = static_cast<unsigned char>(c);
    if ((byte & 0xC0U) != 0x80U) return 0;
    point = point << 6U | (byte & 0x3FU);
  }
  const bool overlong = (length == 3 && point < 0x800) || (length == 4 && point < 0x10000);
  const bool surrogate = point >= 0xD800 && point <= 0xDFFF;
  return overlong || surrogate || point > 0x10FFFF ? 0 : length;
}

// Boost.JSON's own serializer neither indents nor mends UTF-8, and writes 0.5 as 5E-1.
class JsonWriter {
 public:
  static std::string text_of(const json::value& value, std::optional<std::size_t> indent) {
    JsonWriter writer(indent);
    writer.write(value);
    return std::move(writer.out_);
  }

 private:
  explicit JsonWriter(std::optional<std::size_t> indent) : indent_(indent) {}

  void write(const json::value& value) {
    switch (value.kind()) {
      case json::kind::object:
        return write_all('{', value.get_object(), '}');
      case json::kind::array:
        return write_all('[', value.get_array(), ']');
      case json::kind::string:
        return write_string(value.get_string());
      case json::kind::double_:
        return write_double(value.get_double());
      case json::kind::int64:
        out_ += std::to_string(value.get_int64());
        return;
      case json::kind::uint64:
        out_ += std::to_string(value.get_uint64());
        return;
      case json::kind::bool_:
        out_ += value.get_bool() ? "true" : "false";
        return;
      case json::kind::null:
        out_ += "null";
        return;
    }
  }

  void write(const json::key_value_pair& member) {
    write_string(member.key());
    out_ += indent_ ? ": " : ":";
    write(member.value());
  }

  template <typename Container>
  void write_all(char open, const Container& parts, char close) {
    out_ += open;
    ++depth_;
    for (const auto& part : parts) {
      if (&part != parts.begin()) out_ += ',';
      break_line();
      write(part);
    }
    --depth_;
    if (!parts.empty()) break_line();
    out_ += close;
  }

  void break_line() {
    if (!indent_) return;
    out_ += '\n';
    out_.append(depth_ * *indent_, ' ');
  }

  void write_double(double number) {
    const std::string text = std::isfinite(number) ? fmt::to_string(number) : "null";
    out_ += text;
    if (text.find_first_not_of("-0123456789") == std::string::npos) out_ += ".0";
  }

  void write_string(std::string_view text) {
    out_ += '"';
    while (!text.empty()) {
      std::size_t length = 1;
      if (static_cast<unsigned char>(text[0]) < 0x80) {
        write_ascii(text[0]);
      } else {
        length = utf8_sequence_length(text);
        out_ += length == 0 ? "\uFFFD" : text.substr(0, length);
      }
      text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    out_ += '"';
  }

  void write_ascii(char c) {
    constexpr std::string_view kEscaped = "\"\\\b\f\n\r\t";
    constexpr std::string_view kEscapes = "\"\\bfnrt";
    if (c >= ' ' && c != '"' && c != '\\' && c != '\x7F') {
      out_ += c;
    } else if (const std::size_t at = kEscaped.find(c); at != std::string_view::npos) {
      out_ += {'\\', kEscapes[at]};
    } else {
      out_ += fmt::format("\\u{:04x}", static_cast<int>(c));
    }
  }

  std::optional<std::size_t> indent_;
  std::size_t depth_ = 0;
  std::string out_;
};

}  // namespace

std::string pretty_json(const json::value& value, int indent) {
  return JsonWriter::text_of(value, static_cast<std::size_t>(indent));
}

std::string one_line_json(const json::value& value) {
  return JsonWriter::text_of(value, std::nullopt);
}

json::array json_strings(const std::vector<std::string>& strings) {
  json::array array;
  array.reserve(strings.size());
  for (const std::string& text : strings) array.emplace_back(text);
  return array;
}

}  // namespace b17
