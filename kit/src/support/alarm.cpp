#include "b17/support/alarm.hpp"

#include <utility>

namespace b17 {

Alarm::Alarm(std::optional<std::chrono::milliseconds> limit, const std::atomic<bool>* cancel,
             std::function<void()> ring) {
  if (!limit && cancel == nullptr) return;
  watcher_ = std::thread([this, limit, cancel, ring = std::move(ring)] {
    constexpr std::chrono::milliseconds kTick(10);
    const auto start = std::chrono::steady_clock::now();
    std::unique_lock lock(mutex_);
    while (!changed_.wait_for(lock, kTick, [this] { return !armed_; })) {
      const bool late = limit && std::chrono::steady_clock::now() - start >= *limit;
      rang_ = late || (cancel != nullptr && *cancel);
      if (rang_) return ring();
    }
  });
}

bool Alarm::disarm() {
  if (watcher_.joinable()) {
    {
      const std::lock_guard lock(mutex_);
      armed_ = false;
    }
    changed_.notify_one();
    watcher_.join();
  }
  return rang_;
}

}  // namespace b17
