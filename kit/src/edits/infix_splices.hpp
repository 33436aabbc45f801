// Changes to infix text, at terms of its resolved tree.
//
// Sugar makes terms that have no text of their own: `x += 1` holds an addition, and a chain holds
// an operand twice. So a change is made by writing out again the nearest term that has.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "b17/kit/term_builder.hpp"

namespace b17::edits {

// Stands in a built term for text that is infix already.
build::Node verbatim(std::string text);

// Whether a term's span is all of its text and only its text.
bool has_own_text(Term term);
// The text of a node that goes where `place` is.
std::string infix_text_at(Term place, const build::Node& node);

Splice replace_in_infix(Term term, const build::Node& replacement);
Splice remove_in_infix(Term term);
// `clause` starts with its word.
Splice add_infix_clause(Term owner, std::string_view clause);
// The statements come before child `index` of the holder, or last.
Splice add_infix_statements(Term holder, std::size_t index, const build::Nodes& statements);

}  // namespace b17::edits
