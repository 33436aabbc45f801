// What edits share in both spellings: finding a piece of text, and an item by its hash.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "b17/diagnostics.hpp"

namespace b17::edits {

// Replaces the edit's piece within the bytes [begin, end). The splice leaves out what the piece and
// its replacement share, so two edits may quote the same neighbours. Throws EditRefused.
Splice replace_piece(std::string_view text, std::uint32_t begin, std::uint32_t end,
                     const Edit& edit);
Splice trimmed(std::string_view text, const Splice& splice);

// With the line ends of the file that it goes into.
std::string with_line_ends_of(std::string_view file, std::string_view text);

// Of items that share a name, the hash picks one: the last, as that is the one to be blamed.
// Throws EditRefused.
std::size_t pick_by_hash(const std::vector<std::string>& hashes, std::string_view name,
                         std::string_view hash);
[[noreturn]] void refuse_unknown_item(std::string_view name, const std::vector<std::string>& names);

}  // namespace b17::edits
