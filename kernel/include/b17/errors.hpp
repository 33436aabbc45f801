// Exit codes. The host turns the exceptions of b17/support/errors.hpp into them.
#pragma once

#include <cstdint>

#include "b17/support/errors.hpp"

namespace b17 {

// Ordered by gravity: a command over several files exits with the greatest.
enum class Exit : std::uint8_t { Success = 0, Rejected = 1, BadUsage = 2, Untrusted = 3 };

}  // namespace b17
