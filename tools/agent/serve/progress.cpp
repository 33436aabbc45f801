#include "serve/progress.hpp"

#include <algorithm>
#include <utility>

#include "b17/support/text.hpp"

namespace b17::agent {

CallProgress::CallProgress(rpc::Channel& channel, json::value token, bool with_messages)
    : channel_(channel), token_(std::move(token)), with_messages_(with_messages) {
  send();
}

void CallProgress::report(std::size_t done, std::size_t total) {
  if (done < done_ || total < total_) earlier_ += done_;
  done_ = done;
  total_ = total;
  if (std::chrono::steady_clock::now() >= due_) flush();
}

void CallProgress::flush() {
  constexpr std::chrono::milliseconds kInterval{100};
  if (earlier_ + done_ <= sent_) return;
  due_ = std::chrono::steady_clock::now() + kInterval;
  send();
}

void CallProgress::send() {
  sent_ = earlier_ + done_;
  if (token_.is_null()) return;
  json::object params{{"progressToken", token_}, {"progress", sent_}};
  if (sent_ > 0) params["total"] = earlier_ + std::max(done_, total_);
  if (with_messages_)
    params["message"] = sent_ > 0 ? count_of(sent_, "goal") + " judged" : "started";
  channel_.write(rpc::notification("notifications/progress", std::move(params)));
}

}  // namespace b17::agent
