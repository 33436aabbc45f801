// How the S-expression writes names and strings that can't stand as they are.
#pragma once

#include <string>
#include <string_view>

#include "b17/terms.hpp"

namespace b17 {

// Whether the S-expression of a subset keeps a word for itself. B17-2 adds none to B17-1's.
bool is_reserved_word(std::string_view word, Subset subset);

// Whether an atom of this kind and text is a name that the subset writes between bars: `|take|`.
bool needs_bars(Kind kind, std::string_view text, Subset subset);

// An atom's text, but the head word of a form whose kind the checker has changed follows the kind.
std::string_view current_text(Term atom);

// The content of a well-formed string or character literal, given with its quotes.
std::string unescape(std::string_view literal);

}  // namespace b17
