// What to say about a node that doesn't fit the grammar: the likely cause, and a way to mend it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "b17/terms.hpp"
#include "grammar/grammar.hpp"
#include "recovery/mistakes.hpp"

namespace b17::parser {

// advice_forms.cpp: the term is none of the sort's forms.

Mistake misfit(Term term, Sort sort);
// Whether a list's head is meant as a name, though it may be a misspelled one.
bool starts_with_name(Term list, Sort sort);
// An atom in full, or a list as `(head ...)`, in backquotes.
std::string sketch(Term term);

// advice_counts.cpp: the form is known, and its operands are wrong.

Mistake miscount(Term list, const Form& form);
// Bindings with one pair of parentheses too few or too many.
std::optional<Mistake> misgrouped(Term list, const Form& form);
Mistake negated_literal(Term negation);
Mistake set_of_element(Term set);
// Effects or marks. `ordered` holds those of `words` that the list has.
Mistake disordered_words(Term list, const std::vector<std::string_view>& words,
                         const std::vector<std::string_view>& ordered);

// advice_atoms.cpp: the atom stands where a name may.

// Reports a bad name or number, once for each spelling. False if the atom looks like neither.
bool report_misspelling(Term atom, Sort sort, Mistakes& mistakes);

}  // namespace b17::parser
