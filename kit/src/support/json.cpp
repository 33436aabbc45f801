#include "b17/support/json.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstddef>
#include <optional>

#include "b17/support/unicode.hpp"

namespace b17 {
namespace {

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
      } else if (const auto character = first_character(text)) {
        length = character->bytes;
        out_ += text.substr(0, length);
      } else {
        out_ += "\uFFFD";
      }
      text.remove_prefix(length);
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
