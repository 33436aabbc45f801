// Random B17-2 defs that state their own count of steps. The generator works it out by the
// language's rules, so it is a third count beside those of `lower` and the interpreter.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace b17::crosscheck_backends::costs {

// A def's name starts with what it claims.
inline constexpr std::string_view kExact = "exact";  // its bound and `steps` are just its count
inline constexpr std::string_view kUnder = "under";  // one charge is taken to be 1 less
inline constexpr std::string_view kOver = "over";    // or 1 more, in a claim of `steps >= …`

// Each def is built around one kind of charge. The kinds come in turn, from number `first` on, and
// in their first turn each is understated, so a short run tries them all.
std::string generate_module(std::size_t first, std::size_t programs, std::uint64_t seed);
std::size_t kinds_of_charge();

}  // namespace b17::crosscheck_backends::costs
