#include "protocol/inbox.hpp"

#include <utility>

#include "protocol/params.hpp"

namespace b17::lsp {

void Inbox::fill_from(rpc::Channel& channel) {
  while (std::optional<rpc::Packet> packet = channel.read()) {
    if (packet->is_batch || packet->is_bad_batch) {
      put(rpc::Malformed{.cause = "LSP has no batches; send each message by itself"}, 0);
      continue;
    }
    if (packet->parts.empty()) continue;
    Letter& letter = packet->parts.front();
    const auto* message = std::get_if<rpc::Message>(&letter);
    const bool is_notification = message != nullptr && message->id.is_null();
    if (is_notification && message->method == "exit") break;
    if (!is_notification || message->method != "$/cancelRequest") {
      put(std::move(letter), packet->bytes);
    } else if (const json::value* id = message->params.if_contains("id")) {
      cancel(*id);
    }
  }
  put(rpc::Message{.method = "exit"}, 0);
}

std::optional<Letter> Inbox::take(std::chrono::milliseconds patience) {
  std::unique_lock lock(mutex_);
  if (!changed_.wait_for(lock, patience, [this] { return !waiting_.empty(); })) return std::nullopt;
  Waiting first = std::move(waiting_.front());
  waiting_.pop_front();
  bytes_ -= first.bytes;
  changed_.notify_all();
  return std::move(first.letter);
}

// No change to a document may be dropped, so a client that is far ahead has to wait.
void Inbox::put(Letter letter, std::size_t bytes) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return bytes_ <= rpc::kMaxMessageBytes; });
  bytes_ += bytes;
  waiting_.push_back({std::move(letter), bytes});
  changed_.notify_all();
}

void Inbox::cancel(const json::value& id) {
  if (!rpc::is_id(id)) return;
  const std::lock_guard lock(mutex_);
  for (Waiting& waiting : waiting_) {
    const auto* message = std::get_if<rpc::Message>(&waiting.letter);
    if (message == nullptr || message->id != id) continue;
    waiting.letter = rpc::Malformed{id, kRequestCancelled, "the request was cancelled"};
  }
}

}  // namespace b17::lsp
