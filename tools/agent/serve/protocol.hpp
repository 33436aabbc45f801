// The Model Context Protocol, as far as a server of tools needs it: revisions that open with
// `initialize`, and those in which each request names its version.
#pragma once

#include <optional>
#include <string>
#include <variant>

#include "b17/support/json.hpp"
#include "serve/transport.hpp"

namespace b17::agent {

enum class RpcError : int {  // NOLINT(performance-enum-size): JSON-RPC's codes are ints
  Parse = -32700,
  InvalidRequest = -32600,
  MethodNotFound = -32601,
  InvalidParams = -32602,
  Internal = -32603,
  UnsupportedVersion = -32022,
};

struct Message {
  json::value id;  // null for a notification
  std::string method;
  json::object params;
};

// A message; or the error to send for a bad line; or nothing, for a line that needs no answer.
std::variant<std::monostate, Message, json::object> read_message(const Line& line);

json::object result_message(const Message& request, json::object result);
json::object error_message(const json::value& id, RpcError code, std::string_view text);

// The answer to any request but a valid `tools/call`. It needs no stage of the pipeline.
std::optional<json::object> answer_at_once(const Message& request);

}  // namespace b17::agent
