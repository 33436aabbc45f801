// Help and suggested edits for B17-2's type errors, in the spelling of the file.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "context.hpp"

namespace b17::checker {

// How a message names a form: its operator or its function, in backquotes.
std::string name_of_form(Term form);
// `some(value)`, and such a shape for each constructor of a type.
std::string shape_of(const DataConstructor& constructor, Term at);
std::string shapes_of(const DataType& data, Term at);
// `f(x: u8, v: &[u8])`.
std::string heading_of(const Item& function, Term at);

// Each of these adds a suggestion, where the source has a place for it.
void suggest_cast(Diagnostic& diagnostic, Term term, Type type);
void suggest_lending(Diagnostic& diagnostic, Term term);
// For a borrow that should not be one.
void suggest_operand(Diagnostic& diagnostic, Term borrow);
// For ghost code in an `if` or a `let` that could be made ghost as a whole.
void suggest_ghost_statement(Diagnostic& diagnostic, Term use);

// Sets the help of a diagnostic which says that `term` has `type` where `wanted` is needed.
void advise_on_mismatch(Diagnostic& diagnostic, Term term, Type type, Type wanted, Mode mode);
// What to write for a function that Rust or Dafny has and this language lacks.
std::optional<std::string_view> advice_for_function(std::string_view name);

}  // namespace b17::checker
