// What differs between the two spellings when an agent names, or sends, a part of a module.
#pragma once

#include <string>
#include <string_view>

#include "b17/module.hpp"
#include "b17/source.hpp"

namespace b17::agent {

inline bool is_infix(const Source& source) { return spelling_of(source) == Spelling::Infix; }
// Infix is always B17-2, and it is how B17-2 is taught.
inline Spelling spelling_for(Subset subset) {
  return subset == Subset::Two ? Spelling::Infix : Spelling::SExpression;
}

// Whether it is program text in infix notation, even with no header.
bool has_infix_items(std::string_view text);
// Whether an argument is a program in either spelling, and so neither a path nor words to seek.
bool is_program_text(std::string_view text);
// Text that a client sent, under a name that makes every stage read it in that spelling.
SourcePtr source_spelt(std::string name, std::string text, Spelling spelling);
// Infix items that stand alone get a header, on their first line so that no line moves.
SourcePtr with_header(const SourcePtr& source);

// `KIND NAME` of an item of the module's own tree, as its author wrote it: both halves of a `fn f`
// are `fn f`.
std::string item_label(const Module& module, Term item);

}  // namespace b17::agent
