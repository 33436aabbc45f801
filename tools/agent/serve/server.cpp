// Tools run one at a time on the main thread. A second thread reads, so that a ping or a
// cancellation gets through meanwhile. The verifier forks, so that thread touches no stage and no
// log: it holds no lock that a worker could inherit and need.
#include "serve/server.hpp"

#include <atomic>
#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>

#include "serve/protocol.hpp"
#include "serve/tools.hpp"

namespace b17::agent {
namespace {

constexpr std::size_t kMostWaitingBytes = 4 * kMaxMessageBytes;

class CallQueue {
 public:
  // False if too much is waiting already.
  bool push(Message& call, std::size_t bytes) {
    const std::lock_guard lock(mutex_);
    if (waiting_bytes_ + bytes > kMostWaitingBytes) return false;
    waiting_bytes_ += bytes;
    waiting_.push_back({std::move(call), bytes});
    changed_.notify_one();
    return true;
  }

  // Nothing once the queue is closed and empty.
  std::optional<Message> next() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return closed_ || !waiting_.empty(); });
    if (waiting_.empty()) return std::nullopt;
    Waiting first = std::move(waiting_.front());
    waiting_.pop_front();
    waiting_bytes_ -= first.bytes;
    running_id_ = first.call.id;
    cancelled_ = false;
    return std::move(first.call);
  }

  void cancel(const json::value& id) {
    const std::lock_guard lock(mutex_);
    if (id == running_id_) cancelled_ = true;
    std::erase_if(waiting_, [&](const Waiting& entry) {
      if (entry.call.id == id) waiting_bytes_ -= entry.bytes;
      return entry.call.id == id;
    });
  }

  void close() {
    const std::lock_guard lock(mutex_);
    closed_ = true;
    changed_.notify_one();
  }

  // Of the call that `next` gave last.
  const std::atomic<bool>& cancelled() const { return cancelled_; }

 private:
  struct Waiting {
    Message call;
    std::size_t bytes;
  };

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Waiting> waiting_;
  std::size_t waiting_bytes_ = 0;
  json::value running_id_;
  std::atomic<bool> cancelled_ = false;
  bool closed_ = false;
};

struct Connection {
  Transport transport;
  CallQueue calls;

  void receive(Message& message, std::size_t bytes) {
    if (message.id.is_null()) {
      const json::value* id = message.params.if_contains("requestId");
      if (message.method == "notifications/cancelled" && id != nullptr) calls.cancel(*id);
    } else if (const auto answer = answer_at_once(message)) {
      transport.write(*answer);
    } else if (!calls.push(message, bytes)) {
      transport.write(error_message(message.id, RpcError::Internal,
                                    "too many calls are waiting; send this one again later"));
    }
  }

  void read_all() {
    while (const std::optional<Line> line = transport.read()) {
      auto read = read_message(*line);
      if (auto* message = std::get_if<Message>(&read)) receive(*message, line->text.size());
      if (const auto* error = std::get_if<json::object>(&read)) transport.write(*error);
    }
    calls.close();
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
  while (const std::optional<Message> call = connection->calls.next()) {
    json::object result = toolbox.call(call->params);
    if (connection->calls.cancelled()) continue;
    if (!connection->transport.write(result_message(*call, std::move(result)))) {
      return reader.detach();
    }
  }
  reader.join();
}

}  // namespace b17::agent
