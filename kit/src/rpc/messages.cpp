#include <fmt/format.h>

#include <boost/json/parse.hpp>
#include <utility>

#include "b17/kit/json_rpc.hpp"
#include "b17/support/unicode.hpp"
#include "rpc/id_finder.hpp"

namespace b17::rpc {
namespace {

constexpr unsigned kDeepestMessage = 64;

std::variant<Message, Malformed> as_message(json::value& value) {
  if (!value.is_object()) return Malformed{.cause = "a message must be a JSON object"};
  json::object& object = value.as_object();
  const json::value* given = object.if_contains("id");
  const json::value id = given != nullptr && is_id(*given) ? *given : json::value();
  const auto invalid = [&](const char* cause) { return Malformed{id, kInvalidRequest, cause}; };
  if (string_at(object, "jsonrpc") != "2.0") return invalid(R"(`jsonrpc` must be "2.0")");
  if (string_at(object, "method").empty()) return invalid("`method` must be a string");
  if (given != nullptr && id.is_null()) return invalid("`id` must be a string or an integer");

  Message message{id, std::string(string_at(object, "method"))};
  json::value* params = object.if_contains("params");
  if (params == nullptr || params->is_null()) return message;
  if (!params->is_object()) return invalid("`params` must be an object");
  message.params = std::move(params->as_object());
  return message;
}

bool is_response(const json::value& value) {
  const json::object* object = value.if_object();
  return object != nullptr && !object->contains("method") &&
         (object->contains("result") || object->contains("error"));
}

}  // namespace

bool is_id(const json::value& id) { return id.is_string() || id.is_int64() || id.is_uint64(); }

std::string_view string_at(const json::object& object, std::string_view key) {
  const json::value* value = object.if_contains(key);
  return value != nullptr && value->is_string() ? value->as_string().subview() : "";
}

Packet parse_packet(std::string_view text) {
  text = without_byte_order_mark(text);
  Packet packet{.bytes = text.size()};
  const auto add = [&](json::value& part) {
    if (!is_response(part)) packet.parts.push_back(as_message(part));
  };
  boost::system::error_code error;
  json::parse_options options;
  options.max_depth = kDeepestMessage;
  json::value value = json::parse(text, error, {}, options);
  if (error) {
    IdFinder finder;
    finder.feed(text);
    packet.parts.emplace_back(Malformed{finder.id(), kParseError, "bad JSON: " + error.message()});
  } else if (!value.is_array()) {
    add(value);
  } else if (value.as_array().empty() || value.as_array().size() > kMaxBatchSize) {
    packet.is_bad_batch = true;
    packet.parts.emplace_back(
        Malformed{.cause = fmt::format("a batch holds from 1 to {} messages", kMaxBatchSize)});
  } else {
    packet.is_batch = true;
    for (json::value& part : value.as_array()) add(part);
  }
  return packet;
}

json::object result_response(const json::value& id, json::value result) {
  return {{"jsonrpc", "2.0"}, {"id", id}, {"result", std::move(result)}};
}

json::object error_response(const json::value& id, int code, std::string_view cause) {
  return {{"jsonrpc", "2.0"},
          {"id", is_id(id) ? id : json::value()},
          {"error", json::object{{"code", code}, {"message", cause}}}};
}

json::object notification(std::string_view method, json::object params) {
  return {{"jsonrpc", "2.0"}, {"method", method}, {"params", std::move(params)}};
}

}  // namespace b17::rpc
