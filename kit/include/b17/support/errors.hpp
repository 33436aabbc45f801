// The exceptions of the toolchain. b17/errors.hpp has the exit codes that they become.
#pragma once

#include <stdexcept>

namespace b17 {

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
