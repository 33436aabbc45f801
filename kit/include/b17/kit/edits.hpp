// Making and applying typed edits (b17/diagnostics.hpp).
//
// An edit's hash is the first 8 digits of the SHA-256 of its item's tokens, printed on one line. It
// needs no parser or checker, so a module can be edited however broken it is, and a change of
// layout or of another item leaves it alone. The target `module` is the whole file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "b17/diagnostics.hpp"
#include "b17/source.hpp"
#include "b17/terms.hpp"

namespace b17 {

// In place of a hash: apply the edit whatever its item holds now.
inline constexpr std::string_view kAnyHash = "any";

// The text names the edit, the cause and the fix.
class EditRefused : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// An item as its tokens show it.
struct ItemOutline {
  std::string name;  // `KIND NAME`
  std::string hash;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  std::uint32_t line = 1;
};

// In source order. Where parentheses don't match, an item runs up to the next one's keyword.
std::vector<ItemOutline> outline_items(std::string_view text);
// Of an item's text, or of a whole file's.
std::string edit_hash(std::string_view text);

// `text` holds one form or more. Add makes the first of them child `index` of `parent`.
Edit add_edit(Term parent, std::size_t index, std::string text);
Edit replace_edit(Term node, std::string text);
Edit delete_edit(Term node);
// A small edit that changes the tokens as the splice does. The source need not parse.
Edit edit_for_splice(const Source& source, const Splice& splice);

// The text after all the edits, with the rest of its bytes as they were. Every target and hash
// refers to `source`, so the edits don't shift one another. Throws EditRefused.
std::string apply_edits(const Source& source, const std::vector<Edit>& edits);

}  // namespace b17
