// A tree for text that doesn't parse, so that the names in the rest of it still have meanings.
#pragma once

#include <cstdint>
#include <vector>

#include "b17/stages/front.hpp"

namespace b17::lsp {

// Parses the source, with as little blanked out as it takes: a statement, a line, a body or an
// item. All else keeps its offsets. The fault is first looked for at each of the `likely` offsets.
// Null if nothing helps, as in a bad header.
TreePtr parse_mended(const Parser& parser, const SourcePtr& source, Subset subset,
                     const std::vector<std::uint32_t>& likely = {});

}  // namespace b17::lsp
