// `--timeout` and `--memory`, for commands that work on what a stranger wrote.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

#include "b17/command.hpp"
#include "b17/support/workers.hpp"

namespace b17 {

// The last two are the defaults.
inline WorkerLimits read_limits(const Invocation& invocation, std::int64_t seconds,
                                std::int64_t mebibytes) {
  seconds = invocation.integer("timeout", 1, 1'000'000).value_or(seconds);
  mebibytes = invocation.integer("memory", 16, 1 << 24).value_or(mebibytes);
  return {std::chrono::seconds(seconds), static_cast<std::size_t>(mebibytes) << 20U};
}

}  // namespace b17
