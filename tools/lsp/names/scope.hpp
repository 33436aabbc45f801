// The names that could be written at a place. It goes by offsets and by the text before them, since
// the place is often in a line that doesn't parse.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "b17/kit/edits.hpp"
#include "names/index.hpp"

namespace b17::lsp {

// The name around an offset, which may be empty, and the `a.b` of an `a.b.` before it.
struct Word {
  Word(const Source& source, std::uint32_t offset);

  Extent extent;
  bool follows_dot = false;
  std::string_view qualifier;
};

// The name in an outline's `KIND NAME`, and where it stands in the text.
std::string_view name_in(const ItemOutline& item);
Extent name_extent(const ItemOutline& item, const Source& source);
// The last item that starts at or before an offset.
std::optional<ItemOutline> item_around(const Source& source, std::uint32_t offset);

struct Scope {
  std::vector<Symbol> symbols;  // the nearest first
  Type receiver;                // of what stands before the dot, if that is a value of known type
};
Scope scope_at(const Index& index, const Source& source, const Word& word);

// A name in a part that doesn't parse is looked up in its scope.
std::optional<Occurrence> occurrence_at(const Index& index, const Source& source,
                                        std::uint32_t offset);

}  // namespace b17::lsp
