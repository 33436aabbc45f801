// Stopping work that doesn't stop by itself.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

namespace b17 {

// Calls `ring` once, on another thread, when `limit` has passed or `cancel` has become true. With
// neither it costs nothing.
class Alarm {
 public:
  Alarm(std::optional<std::chrono::milliseconds> limit, const std::atomic<bool>* cancel,
        std::function<void()> ring);
  ~Alarm() { disarm(); }
  Alarm(const Alarm&) = delete;
  Alarm& operator=(const Alarm&) = delete;

  // Whether it rang. It won't afterwards.
  bool disarm();

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  bool armed_ = true;
  bool rang_ = false;
  std::thread watcher_;
};

}  // namespace b17
