// The names that could be written at a place. It goes by offsets and by the text before them, since
// the place is often in a line that doesn't parse.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "names/index.hpp"
#include "names/words.hpp"

namespace b17::lsp {

struct Scope {
  std::vector<Symbol> symbols;  // the nearest first
  Type receiver;                // of what stands before the dot, if that is a value of known type
};
Scope scope_at(const Index& index, const Source& source, const Word& word);

std::optional<Occurrence> occurrence_at(const Index& index, std::uint32_t offset);
// Looks the word up in its scope. The index of a file with errors lacks the names in a part that
// doesn't parse, and the callee of a call with the wrong number of arguments.
std::optional<Occurrence> guess_at(const Index& index, const Source& source, std::uint32_t offset);

}  // namespace b17::lsp
