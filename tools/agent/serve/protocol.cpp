#include "serve/protocol.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>
#include <variant>

#include "b17/support/text.hpp"
#include "b17/versions.hpp"
#include "serve/tools.hpp"

namespace b17::agent {
namespace {

using rpc::Message;
using rpc::string_at;

// Newest first. All but the first open with `initialize`.
constexpr std::array<std::string_view, 5> kRevisions{"2026-07-28", "2025-11-25", "2025-06-18",
                                                     "2025-03-26", "2024-11-05"};
constexpr std::string_view kVersionKey = "io.modelcontextprotocol/protocolVersion";
constexpr std::string_view kCapabilitiesKey = "io.modelcontextprotocol/clientCapabilities";
// Revisions are dates, so they compare as text.
constexpr std::string_view kLastWithBatches = "2025-03-26";
constexpr std::string_view kFirstWithProgressMessages = "2025-03-26";
constexpr int kUnsupportedVersion = -32022;
constexpr int kFreshForMs = 3'600'000;

constexpr std::string_view kInstructions =
    "Checks, proves and runs Babel-17 programs. Read `manual` first, with subset 2 for new "
    "programs and .babel files. Send a module once to `check` "
    "(as `path`, or as `source` with a `draft` name), then change it with `edit`.";

json::object server_info() { return {{"name", "b17c"}, {"version", kToolchainVersion}}; }
json::object capabilities() { return {{"tools", json::object()}}; }
json::array revisions() { return json_strings({kRevisions.begin(), kRevisions.end()}); }

const json::object* meta_of(const Message& request) {
  const json::value* meta = request.params.if_contains("_meta");
  return meta == nullptr ? nullptr : meta->if_object();
}

// Its `_meta`, if the request names its version there.
const json::object* versioned_meta(const Message& request) {
  const json::object* meta = meta_of(request);
  return meta != nullptr && meta->contains(kVersionKey) ? meta : nullptr;
}

std::optional<json::object> version_error(const Message& request) {
  const json::object* meta = versioned_meta(request);
  if (meta == nullptr) return std::nullopt;
  const std::string_view version = string_at(*meta, kVersionKey);
  if (std::ranges::find(kRevisions, version) == kRevisions.end()) {
    json::object message =
        rpc::error_response(request.id, kUnsupportedVersion, "unsupported protocol version");
    message["error"].as_object()["data"] = {{"supported", revisions()}, {"requested", version}};
    return message;
  }
  if (meta->contains(kCapabilitiesKey)) return std::nullopt;
  return rpc::error_response(request.id, rpc::kInvalidParams,
                             fmt::format("_meta lacks {}", kCapabilitiesKey));
}

std::string_view agreed_revision(const json::object& params) {
  const auto* const first = kRevisions.begin() + 1;
  const auto* const known =
      std::find(first, kRevisions.end(), string_at(params, "protocolVersion"));
  return known == kRevisions.end() ? *first : *known;
}

json::object handshake(std::string_view revision) {
  return {{"protocolVersion", revision},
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
    return rpc::error_response(
        request.id, rpc::kInvalidParams,
        fmt::format("there is no tool `{}`; see tools/list", shorten(name, 40)));
  }
  if (arguments == nullptr || arguments->is_object() || arguments->is_null()) return std::nullopt;
  return rpc::error_response(request.id, rpc::kInvalidParams, "`arguments` must be an object");
}

}  // namespace

json::object result_message(const Message& request, json::object result) {
  if (versioned_meta(request) != nullptr || request.method == "server/discover") {
    result["resultType"] = "complete";
    result["_meta"] = json::object{{"io.modelcontextprotocol/serverInfo", server_info()}};
  }
  return rpc::result_response(request.id, std::move(result));
}

json::value progress_token(const Message& request) {
  const json::object* meta = meta_of(request);
  const json::value* token = meta == nullptr ? nullptr : meta->if_contains("progressToken");
  return token != nullptr && rpc::is_id(*token) ? *token : json::value();
}

std::string_view Protocol::revision_for(const Message& request) const {
  const json::object* meta = versioned_meta(request);
  if (meta != nullptr) return string_at(*meta, kVersionKey);
  const std::lock_guard lock(mutex_);
  return agreed_;
}

bool Protocol::has_progress_messages(const Message& request) const {
  return revision_for(request) >= kFirstWithProgressMessages;
}

std::optional<std::string> Protocol::objection_to_batch(const rpc::Packet& batch) const {
  std::string_view newest = revision_for({});
  for (const auto& part : batch.parts) {
    if (const auto* message = std::get_if<Message>(&part))
      newest = std::max(newest, revision_for(*message));
  }
  if (newest <= kLastWithBatches) return std::nullopt;
  return fmt::format("MCP has no batches after {}; send one JSON object a line", kLastWithBatches);
}

std::optional<json::object> Protocol::answer_at_once(const Message& request, bool in_batch) {
  if (auto error = version_error(request)) return error;
  const std::string& method = request.method;
  if (method == "tools/call") return call_error(request);
  if (method == "ping") return result_message(request, {});
  if (method == "initialize" && in_batch) {
    return rpc::error_response(request.id, rpc::kInvalidRequest,
                               "`initialize` can't be part of a batch");
  }
  if (method == "initialize") {
    const std::lock_guard lock(mutex_);
    agreed_ = agreed_revision(request.params);
    return result_message(request, handshake(agreed_));
  }
  if (method == "tools/list") return result_message(request, cacheable({{"tools", tool_list()}}));
  if (method == "server/discover") {
    return result_message(request, cacheable({{"supportedVersions", revisions()},
                                              {"capabilities", capabilities()},
                                              {"instructions", kInstructions}}));
  }
  return rpc::error_response(request.id, rpc::kMethodNotFound,
                             fmt::format("there is no method `{}`", shorten(method, 40)));
}

}  // namespace b17::agent
