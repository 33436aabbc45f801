#include <utility>

#include "b17/kit/json_rpc.hpp"

namespace b17::rpc {

// NOLINTNEXTLINE(bugprone-exception-escape): only for lack of memory, which ends the server anyway
Responder::~Responder() {
  if (!held_.empty()) channel_.write(std::move(held_));
}

void Responder::send(json::object response) {
  if (!is_batch_) return channel_.write(std::move(response));
  const std::lock_guard lock(mutex_);
  held_.emplace_back(std::move(response));
}

bool RequestQueue::push(Request& request) {
  constexpr std::size_t kMostWaitingBytes = 4 * kMaxMessageBytes;
  const std::lock_guard lock(mutex_);
  if (waiting_bytes_ + request.bytes > kMostWaitingBytes) return false;
  waiting_bytes_ += request.bytes;
  waiting_.push_back(std::move(request));
  changed_.notify_one();
  return true;
}

std::optional<Request> RequestQueue::next() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return closed_ || !waiting_.empty(); });
  if (waiting_.empty()) return std::nullopt;
  Request first = std::move(waiting_.front());
  waiting_.pop_front();
  waiting_bytes_ -= first.bytes;
  running_id_ = first.message.id;
  cancelled_ = false;
  return first;
}

void RequestQueue::cancel(const json::value& id) {
  const std::lock_guard lock(mutex_);
  if (id == running_id_) cancelled_ = true;
  std::erase_if(waiting_, [&](const Request& request) {
    if (request.message.id == id) waiting_bytes_ -= request.bytes;
    return request.message.id == id;
  });
}

void RequestQueue::close() {
  const std::lock_guard lock(mutex_);
  closed_ = true;
  changed_.notify_one();
}

}  // namespace b17::rpc
