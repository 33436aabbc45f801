// The comments in the gap before an item, which the parser has dropped.
#pragma once

#include <string>
#include <string_view>

namespace b17::doc {

// Each is without its slashes, and its paragraphs are set apart by blank lines.
struct Comments {
  std::string apart;     // those that a blank line follows
  std::string adjacent;  // the one directly above the item
};

// The gap starts at the start of a line.
Comments comments_in(std::string_view gap);

}  // namespace b17::doc
