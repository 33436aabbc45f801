// Tools run one at a time on the main thread. A second thread reads, so that a ping or a
// cancellation gets through meanwhile. The verifier forks, so that thread touches no stage and no
// log: it holds no lock that a worker could inherit and need.
#include "serve/server.hpp"

#include <cstddef>
#include <memory>
#include <optional>
#include <thread>
#include <utility>
#include <variant>

#include "b17/kit/json_rpc.hpp"
#include "serve/progress.hpp"
#include "serve/protocol.hpp"
#include "serve/tools.hpp"

namespace b17::agent {
namespace {

struct Connection {
  rpc::Channel channel{rpc::Framing::Lines};
  rpc::RequestQueue calls;
  Protocol protocol;

  void receive(rpc::Request request, bool in_batch) {
    const rpc::Message& message = request.message;
    if (message.id.is_null()) {
      const json::value* id = message.params.if_contains("requestId");
      if (message.method == "notifications/cancelled" && id != nullptr) calls.cancel(*id);
    } else if (auto answer = protocol.answer_at_once(message, in_batch)) {
      request.responder->send(std::move(*answer));
    } else if (!calls.push(request)) {
      request.responder->send(
          rpc::error_response(message.id, rpc::kInternalError,
                              "too many calls are waiting; send this one again later"));
    }
  }

  void receive(rpc::Packet packet) {
    if (auto objection = packet.is_batch ? protocol.objection_to_batch(packet) : std::nullopt) {
      packet = {.parts = {rpc::Malformed{.cause = std::move(*objection)}}};
    }
    const auto responder = std::make_shared<rpc::Responder>(channel, packet.is_batch);
    for (auto& part : packet.parts) {
      if (auto* message = std::get_if<rpc::Message>(&part)) {
        receive({std::move(*message), responder, packet.bytes / packet.parts.size()},
                packet.is_batch);
        continue;
      }
      const rpc::Malformed& bad = std::get<rpc::Malformed>(part);
      json::object error = rpc::error_response(bad.id, bad.code, bad.cause);
      // MCP leaves out an `id` that could not be read. Batches, even empty ones, follow plain
      // JSON-RPC, which doesn't.
      if (error.at("id").is_null() && !packet.is_batch && !packet.is_bad_batch)
        error = {{"jsonrpc", "2.0"}, {"error", error.at("error")}};
      responder->send(std::move(error));
    }
  }

  void read_all() {
    while (std::optional<rpc::Packet> packet = channel.read()) receive(std::move(*packet));
    calls.close();
  }

  // False once there will be no more calls.
  bool answer_next(Toolbox& toolbox) {
    const std::optional<rpc::Request> call = calls.next();
    if (!call) return false;
    const rpc::Message& message = call->message;
    CallProgress progress(channel, progress_token(message),
                          protocol.has_progress_messages(message));
    json::object result = toolbox.call(message.params, [&](std::size_t done, std::size_t total) {
      if (!calls.cancelled()) progress.report(done, total);
    });
    if (calls.cancelled()) return true;
    progress.flush();
    call->responder->send(result_message(message, std::move(result)));
    return true;
  }
};

}  // namespace

void serve(const Session& session) {
  // Shared, since the reader may still be waiting for a line when the client stops listening.
  const auto connection = std::make_shared<Connection>();
  std::thread reader([connection] { connection->read_all(); });

  Session cancellable = session;
  cancellable.proving.solving.cancel = &connection->calls.cancelled();
  Toolbox toolbox(std::move(cancellable));
  while (connection->answer_next(toolbox)) {
    if (connection->channel.is_broken()) return reader.detach();
  }
  reader.join();
}

}  // namespace b17::agent
