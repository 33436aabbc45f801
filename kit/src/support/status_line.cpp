#include "b17/support/status_line.hpp"

#include <unistd.h>

#include <string>
#include <utility>

#include "b17/support/descriptor.hpp"

namespace b17 {
namespace {

constexpr std::chrono::milliseconds kRedrawInterval{100};
constexpr std::string_view kEraseLine = "\r\x1b[K";

}  // namespace

StatusLine::StatusLine() : on_terminal_(::isatty(STDERR_FILENO) != 0) {}

void StatusLine::show(std::string_view text) {
  const auto now = std::chrono::steady_clock::now();
  if (!on_terminal_ || now < due_) return;
  due_ = now + kRedrawInterval;
  shown_ = true;
  write_fully(STDERR_FILENO, std::string(kEraseLine).append(text));
}

void StatusLine::clear() {
  if (std::exchange(shown_, false)) write_fully(STDERR_FILENO, kEraseLine);
}

}  // namespace b17
