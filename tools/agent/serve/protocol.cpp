#include "serve/protocol.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/json/parse.hpp>
#include <utility>

#include "b17/support/text.hpp"
#include "b17/versions.hpp"
#include "serve/tools.hpp"

namespace b17::agent {
namespace {

// Newest first. All but the first open with `initialize`.
constexpr std::array<std::string_view, 5> kRevisions{"2026-07-28", "2025-11-25", "2025-06-18",
                                                     "2025-03-26", "2024-11-05"};
constexpr std::string_view kVersionKey = "io.modelcontextprotocol/protocolVersion";
constexpr std::string_view kCapabilitiesKey = "io.modelcontextprotocol/clientCapabilities";
constexpr unsigned kDeepestMessage = 64;
constexpr int kFreshForMs = 3'600'000;

constexpr std::string_view kInstructions =
    "Checks, proves and runs Babel-17 programs. Read `manual` first. Send a module once to `check` "
    "(as `path`, or as `source` with a `draft` name), then change it with `edit`.";

json::object server_info() { return {{"name", "b17c"}, {"version", kToolchainVersion}}; }
json::object capabilities() { return {{"tools", json::object()}}; }
json::array revisions() { return json_strings({kRevisions.begin(), kRevisions.end()}); }

bool is_id(const json::value& id) { return id.is_string() || id.is_int64() || id.is_uint64(); }

std::string_view string_at(const json::object& object, std::string_view key) {
  const json::value* value = object.if_contains(key);
  return value != nullptr && value->is_string() ? value->as_string().subview() : "";
}

// Its `_meta`, if the request names its version there.
const json::object* versioned_meta(const Message& request) {
  const json::value* meta = request.params.if_contains("_meta");
  const json::object* object = meta == nullptr ? nullptr : meta->if_object();
  return object != nullptr && object->contains(kVersionKey) ? object : nullptr;
}

std::optional<json::object> version_error(const Message& request) {
  const json::object* meta = versioned_meta(request);
  if (meta == nullptr) return std::nullopt;
  const std::string_view version = string_at(*meta, kVersionKey);
  if (std::ranges::find(kRevisions, version) == kRevisions.end()) {
    json::object message =
        error_message(request.id, RpcError::UnsupportedVersion, "unsupported protocol version");
    message["error"].as_object()["data"] = {{"supported", revisions()}, {"requested", version}};
    return message;
  }
  if (meta->contains(kCapabilitiesKey)) return std::nullopt;
  return error_message(request.id, RpcError::InvalidParams,
                       fmt::format("_meta lacks {}", kCapabilitiesKey));
}

json::object handshake(const json::object& params) {
  const auto* const known =
      std::find(kRevisions.begin() + 1, kRevisions.end(), string_at(params, "protocolVersion"));
  return {{"protocolVersion", known == kRevisions.end() ? kRevisions[1] : *known},
          {"capabilities", capabilities()},
          {"serverInfo", server_info()},
          {"instructions", kInstructions}};
}

json::object cacheable(json::object result) {
  result["ttlMs"] = kFreshForMs;
  result["cacheScope"] = "public";
  return result;
}

std::optional<json::object> call_error(const Message& request) {
  const std::string_view name = string_at(request.params, "name");
  const json::value* arguments = request.params.if_contains("arguments");
  if (!is_tool(name)) {
    return error_message(request.id, RpcError::InvalidParams,
                         fmt::format("there is no tool `{}`; see tools/list", shorten(name, 40)));
  }
  if (arguments == nullptr || arguments->is_object() || arguments->is_null()) return std::nullopt;
  return error_message(request.id, RpcError::InvalidParams, "`arguments` must be an object");
}

std::variant<std::monostate, Message, json::object> as_message(json::object& object) {
  const json::value* id = object.if_contains("id");
  const auto invalid = [&](std::string_view text) {
    return error_message(id == nullptr ? json::value() : *id, RpcError::InvalidRequest, text);
  };
  // We send no requests, so a response is a stray.
  if (!object.contains("method") && (object.contains("result") || object.contains("error"))) {
    return {};
  }
  if (string_at(object, "jsonrpc") != "2.0") return invalid(R"(`jsonrpc` must be "2.0")");
  if (string_at(object, "method").empty()) return invalid("`method` must be a string");
  if (id != nullptr && !is_id(*id)) return invalid("`id` must be a string or an integer");

  Message message{id == nullptr ? json::value() : *id, std::string(string_at(object, "method"))};
  json::value* params = object.if_contains("params");
  if (params == nullptr || params->is_null()) return message;
  if (!params->is_object()) return invalid("`params` must be an object");
  message.params = std::move(params->as_object());
  return message;
}

}  // namespace

std::variant<std::monostate, Message, json::object> read_message(const Line& line) {
  if (line.too_long) {
    return error_message(line.finder.id(), RpcError::InvalidRequest,
                         fmt::format("a message may have at most {} MiB", kMaxMessageBytes >> 20U));
  }
  std::string_view text = line.text;
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  if (trim(text).empty()) return {};

  boost::system::error_code error;
  json::parse_options options;
  options.max_depth = kDeepestMessage;
  json::value value = json::parse(text, error, {}, options);
  if (error) {
    IdFinder finder;
    finder.feed(text);
    return error_message(finder.id(), RpcError::Parse, "bad JSON: " + error.message());
  }
  if (value.is_object()) return as_message(value.as_object());
  return error_message({}, RpcError::InvalidRequest, "send one JSON object a line, and no batches");
}

json::object result_message(const Message& request, json::object result) {
  if (versioned_meta(request) != nullptr || request.method == "server/discover") {
    result["resultType"] = "complete";
    result["_meta"] = json::object{{"io.modelcontextprotocol/serverInfo", server_info()}};
  }
  return {{"jsonrpc", "2.0"}, {"id", request.id}, {"result", std::move(result)}};
}

// Unlike plain JSON-RPC, MCP leaves out an `id` that could not be read.
json::object error_message(const json::value& id, RpcError code, std::string_view text) {
  json::object message{{"jsonrpc", "2.0"}};
  if (is_id(id)) message["id"] = id;
  message["error"] = {{"code", static_cast<int>(code)}, {"message", text}};
  return message;
}

std::optional<json::object> answer_at_once(const Message& request) {
  if (auto error = version_error(request)) return error;
  const std::string& method = request.method;
  if (method == "tools/call") return call_error(request);
  if (method == "ping") return result_message(request, {});
  if (method == "initialize") return result_message(request, handshake(request.params));
  if (method == "tools/list") return result_message(request, cacheable({{"tools", tool_list()}}));
  if (method == "server/discover") {
    return result_message(request, cacheable({{"supportedVersions", revisions()},
                                              {"capabilities", capabilities()},
                                              {"instructions", kInstructions}}));
  }
  return error_message(request.id, RpcError::MethodNotFound,
                       fmt::format("there is no method `{}`", shorten(method, 40)));
}

}  // namespace b17::agent
