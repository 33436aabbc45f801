// The items of infix text as its tokens show them, for editing what may not parse.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "b17/kit/edits.hpp"

namespace b17::edits {

// For text with no file name, which may be one item or may be broken.
bool looks_infix(std::string_view text);

// An item runs up to the next one's keyword. Its name is `fn f`, `ghost-fn f`, `data T` and so on.
std::vector<ItemOutline> infix_items(std::string_view text);
std::string infix_hash(std::string_view text);
// Whether a target names the item. `spec f` and `def f` both name a `fn f`.
bool names_infix_item(std::string_view target, std::string_view item);

// Where a part of the text starts.
inline std::uint32_t offset_in(std::string_view text, std::string_view part) {
  return static_cast<std::uint32_t>(part.data() - text.data());
}
// The blanks that open the line on which `offset` lies.
std::string_view indentation_at(std::string_view text, std::size_t offset);
// The end of the line, if only a comment follows `offset` on it; or else `offset`.
std::uint32_t past_comment(std::string_view text, std::uint32_t offset);

// What an edit of infix text does. Throws EditRefused.
Splice plan_infix_edit(std::string_view text, const std::vector<ItemOutline>& items,
                       const Edit& edit);
// An edit that replaces a piece of an item, or of the module, to the same effect.
Edit piece_edit(std::string_view text, const Splice& splice);

}  // namespace b17::edits
