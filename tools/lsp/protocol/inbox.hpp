// Carries messages from the thread that reads them to the one that serves them. Unlike the kit's
// RequestQueue it can be waited on for a while, and it keeps a cancelled request, which LSP
// answers.
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <deque>
#include <mutex>
#include <optional>
#include <variant>

#include "b17/kit/json_rpc.hpp"

namespace b17::lsp {

// A message to serve, or one that only needs its error sent.
using Letter = std::variant<rpc::Message, rpc::Malformed>;

class Inbox {
 public:
  // Reads until `exit`. The end of the input counts as one.
  void fill_from(rpc::Channel& channel);
  // Nothing if none comes in time.
  std::optional<Letter> take(std::chrono::milliseconds patience);

 private:
  struct Waiting {
    Letter letter;
    std::size_t bytes = 0;
  };
  void put(Letter letter, std::size_t bytes);
  void cancel(const json::value& id);

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Waiting> waiting_;
  std::size_t bytes_ = 0;
};

}  // namespace b17::lsp
