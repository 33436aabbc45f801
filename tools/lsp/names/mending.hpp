// A tree for text that doesn't parse, so that the names in the rest of it still have meanings.
#pragma once

#include <cstdint>
#include <optional>

#include "b17/stages/front.hpp"

namespace b17::lsp {

// Parses the source, with as little blanked out as it takes: a line, a body or an item. All else
// keeps its offsets. `edited_at` is the first suspect. Null if nothing helps, as in a bad header.
TreePtr parse_mended(const Parser& parser, const SourcePtr& source, Subset subset,
                     std::optional<std::uint32_t> edited_at = std::nullopt);

}  // namespace b17::lsp
