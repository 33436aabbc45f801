// What can be read from a text alone, however broken it is: its words, and where its items are.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "b17/kit/edits.hpp"
#include "protocol/lines.hpp"

namespace b17::lsp {

// The name around an offset, which may be empty, and the `a.b` of an `a.b.` before it.
struct Word {
  Word(const Source& source, std::uint32_t offset);

  Extent extent;
  bool follows_dot = false;
  std::string_view qualifier;
};

std::vector<Extent> words_in(const Source& source, Extent extent);
// Whether an offset is inside a comment or a string.
bool is_in_prose(const Source& source, std::uint32_t offset);

// The name in an outline's `KIND NAME`, and where it stands in the text.
std::string_view name_in(const ItemOutline& item);
Extent name_extent(const ItemOutline& item, const Source& source);
// The last item that starts at or before an offset.
std::optional<ItemOutline> item_around(const Source& source, std::uint32_t offset);

}  // namespace b17::lsp
