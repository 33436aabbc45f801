// Random modules that pass tier 0 and whose runs all end.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "prelude.hpp"

namespace b17::crosscheck_backends {

// A program is a spec with its def, which may call earlier ones. They are named `p0`, `p1`, ….
std::string generate_module(const Prelude& prelude, std::size_t programs, std::uint64_t seed);

}  // namespace b17::crosscheck_backends
