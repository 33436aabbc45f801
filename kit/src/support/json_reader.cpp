// Reading JSON. Before 1.83, Boost.JSON's own tree builder is off by a bit on some decimals, which
// would make a merge of shards differ from a single run; so its parser drives this one.
#include <fmt/format.h>

#include <algorithm>
#include <boost/json/basic_parser_impl.hpp>
#include <boost/json/value_stack.hpp>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <system_error>

#include "b17/support/errors.hpp"
#include "b17/support/json.hpp"
#include "b17/support/unicode.hpp"

namespace b17 {
namespace {

// All the text is given at once, so a number never comes in parts.
struct ExactJsonBuilder {
  using Error = json::error_code;
  using Text = json::string_view;

  static constexpr std::size_t max_object_size = json::object::max_size();
  static constexpr std::size_t max_array_size = json::array::max_size();
  static constexpr std::size_t max_key_size = json::string::max_size();
  static constexpr std::size_t max_string_size = json::string::max_size();

  bool on_document_begin(Error&) { return stack.reset(), true; }
  bool on_document_end(Error&) { return true; }
  bool on_object_begin(Error&) { return true; }
  bool on_object_end(std::size_t size, Error&) { return stack.push_object(size), true; }
  bool on_array_begin(Error&) { return true; }
  bool on_array_end(std::size_t size, Error&) { return stack.push_array(size), true; }
  bool on_key_part(Text part, std::size_t, Error&) { return stack.push_chars(part), true; }
  bool on_key(Text rest, std::size_t, Error&) { return stack.push_key(rest), true; }
  bool on_string_part(Text part, std::size_t, Error&) { return stack.push_chars(part), true; }
  bool on_string(Text rest, std::size_t, Error&) { return stack.push_string(rest), true; }
  bool on_number_part(Text, Error&) { return true; }
  bool on_int64(std::int64_t number, Text, Error&) { return stack.push_int64(number), true; }
  bool on_uint64(std::uint64_t number, Text, Error&) { return stack.push_uint64(number), true; }
  bool on_bool(bool truth, Error&) { return stack.push_bool(truth), true; }
  bool on_null(Error&) { return stack.push_null(), true; }
  bool on_comment_part(Text, Error&) { return true; }
  bool on_comment(Text, Error&) { return true; }

  bool on_double(double number, Text written, Error& error) {
    if (std::from_chars(written.begin(), written.end(), number).ec != std::errc{}) {
      error = json::error::exponent_overflow;
    }
    stack.push_double(number);
    return !error;
  }

  json::value_stack stack;
};

// `locate` turns the text before an error into the number that follows `what`.
template <typename Locate>
json::value parse_located(std::string_view text, std::string_view what, Locate locate) {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    throw UsageError(fmt::format("{}:1: this is UTF-16; save it as UTF-8", what));
  }
  text = without_byte_order_mark(text);
  json::parse_options options;
  options.max_depth = 512;
  json::basic_parser<ExactJsonBuilder> parser(options);
  json::error_code error;
  const std::size_t read = parser.write_some(false, text.data(), text.size(), error);
  if (!error && read < text.size()) error = json::error::extra_data;
  if (!error) return parser.handler().stack.release();
  throw UsageError(fmt::format("{}:{}: not valid JSON: {}", what, locate(text.substr(0, read)),
                               error.message()));
}

}  // namespace

json::value parse_json(std::string_view text, std::string_view what) {
  return parse_located(
      text, what, [](std::string_view before) { return 1 + std::ranges::count(before, '\n'); });
}

json::value parse_json_line(std::string_view line, std::string_view what) {
  return parse_located(line, what, [](std::string_view before) { return 1 + width_of(before); });
}

}  // namespace b17
