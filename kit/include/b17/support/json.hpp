// JSON, by Boost.JSON, laid out as the prototype's tools lay it out.
#pragma once

#include <boost/json/array.hpp>
#include <boost/json/object.hpp>
#include <boost/json/value.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace b17 {

namespace json = boost::json;

// With no final newline. Text that is not UTF-8 is written with U+FFFD in its place.
std::string pretty_json(const json::value& value, int indent);
std::string one_line_json(const json::value& value);
// Skips a byte order mark. Throws UsageError, which names `what` and the line.
json::value parse_json(std::string_view text, std::string_view what);
// The same for one line of a stream, which `what` names. The error gives the column.
json::value parse_json_line(std::string_view line, std::string_view what);
json::array json_strings(const std::vector<std::string>& strings);

}  // namespace b17
