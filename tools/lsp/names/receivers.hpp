// The type of what stands before a dot. The line seldom parses at that moment, so this reads it
// backwards, through fields, elements and calls.
#pragma once

#include <string_view>
#include <vector>

#include "names/index.hpp"

namespace b17::lsp {

// Those that the module may read, with the type's arguments filled in.
std::vector<Symbol> fields_of(const Module& module, Type type);

// Of the operand that infix `text` ends with. It is no type if that can't be told.
Type type_at_end(const Module& module, const std::vector<Symbol>& variables, std::string_view text);

}  // namespace b17::lsp
