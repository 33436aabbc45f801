// The Model Context Protocol, as far as a server of tools needs it: revisions that open with
// `initialize`, and those in which each request names its version.
#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "b17/kit/json_rpc.hpp"

namespace b17::agent {

json::object result_message(const rpc::Message& request, json::object result);
// Null unless the request asks for progress.
json::value progress_token(const rpc::Message& request);

// What one client has agreed to. It needs no stage of the pipeline, and any thread may use it.
class Protocol {
 public:
  // The answer to any request but a valid `tools/call`.
  std::optional<json::object> answer_at_once(const rpc::Message& request, bool in_batch);
  // Nothing if the revision in force takes batches, or none is in force yet.
  std::optional<std::string> objection_to_batch(const rpc::Packet& batch) const;
  bool has_progress_messages(const rpc::Message& request) const;

 private:
  std::string_view revision_for(const rpc::Message& request) const;

  mutable std::mutex mutex_;
  std::string_view agreed_;  // empty before `initialize`
};

}  // namespace b17::agent
