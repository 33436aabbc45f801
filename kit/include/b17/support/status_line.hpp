// A line on standard error that shows how far a long run has got. Off a terminal it shows nothing.
#pragma once

#include <chrono>
#include <string_view>

namespace b17 {

class StatusLine {
 public:
  StatusLine();
  ~StatusLine() { clear(); }
  StatusLine(const StatusLine&) = delete;
  StatusLine& operator=(const StatusLine&) = delete;

  // It redraws at most ten times a second, so call it as often as you like.
  void show(std::string_view text);
  // Before anything else is printed.
  void clear();

 private:
  bool on_terminal_;
  bool shown_ = false;
  std::chrono::steady_clock::time_point due_;
};

}  // namespace b17
