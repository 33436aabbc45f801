// Random B17-2 modules, in infix, so that its parser and the resolver are crossed too.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "generator/prelude.hpp"

namespace b17::crosscheck_backends::infix {

// The programs are the public functions `p0`, `p1`, ….
std::string generate_module(const Prelude& prelude, std::size_t programs, std::uint64_t seed);

}  // namespace b17::crosscheck_backends::infix
