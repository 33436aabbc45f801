// Exit codes, and the exceptions that the host turns into them.
#pragma once

#include <cstdint>
#include <stdexcept>

namespace b17 {

// Ordered by gravity: a command over several files exits with the greatest.
enum class Exit : std::uint8_t { Success = 0, Rejected = 1, BadUsage = 2, Untrusted = 3 };

// Bad usage, file, pipeline or environment (exit 2). The text names the cause and the fix.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A broken promise inside the toolchain (exit 3, like any other exception).
class Fault : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The caller withdrew its request.
class Cancelled : public std::runtime_error {
 public:
  Cancelled() : std::runtime_error("cancelled") {}
};

}  // namespace b17
