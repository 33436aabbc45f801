// An item's contract in plain English, whatever errors the rest of its file has.
#pragma once

#include <string>

#include "features/features.hpp"

namespace b17::lsp {

// The item is one of the index's. Empty if its contract, or a definition behind that, has an error.
std::string english_of(const Query& query, const Item& item);

}  // namespace b17::lsp
