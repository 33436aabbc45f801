// Forms of Rust, Dafny and Verus that are not ours. Each is read for what it means, and reported
// with our way to write it, so that one slip hides no other. A rule that gives an optional gives
// nothing if its form is not there.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "grammar/grammar.hpp"

namespace b17::infix::slips {

// Takes `theirs` if it is here, and reports that we write `ours`.
bool accept_for(Reader& in, std::string_view theirs, std::string_view ours);
// The source of an expression, in parentheses unless it binds as tightly as a call.
std::string as_operand(Reader& in, const Node& node);

// ---- expression_slips.cpp ----

// `|s|`, `*x`, `not p`, `++i`, a closure.
std::optional<Node> prefix(Reader& in);
// What starts with a name: `vec![…]`, `Vec::new()`, `u8::MAX`, `Point { x: 1 }`.
std::optional<Node> named(Reader& in);
// `x !in s`, `x in a..b`, `p <== q`, `c ? a : b`.
std::optional<Node> after_operand(Reader& in, const Node& left);
// `{ x: 1, y }` after a constructor's name, each field being read by `part`.
void named_fields(Reader& in, const Token& constructor, Node (*part)(Reader&));
// `::<T>`, if it is here.
void type_arguments(Reader& in);
// The rest of `if c then a else b`.
Node if_then(Reader& in, const Span& start, const Node& condition);
// `|i: int|` and `i | guard ::`, from the first bar on.
void barred_binders(Reader& in);
void binder_guard(Reader& in, const Token& word);
[[noreturn]] void misplaced_range(Reader& in, const Token& opener, const Node& from);

// ---- statement_slips.cpp ----

// `loop`, `proof`, `assume`, a clause inside a body, and the like.
std::optional<Node> statement(Reader& in);
// `if let` and `while let`, from the `let` on. `body` reads a branch.
Node if_let(Reader& in, const Span& start, Node (*body)(Reader&, std::string_view));
Node while_let(Reader& in, const Span& start);
// `i++` and `a, b = b, a`, after the first place.
std::optional<Node> after_place(Reader& in, const Node& place);
// What follows `let` in `var a, b := …`, `var x :| p` or `let x;`, from after the pattern's type.
std::optional<Node> declaration(Reader& in, const Span& start, const Node& pattern);
// The head of a `for` that has a pattern or Dafny's bounds. Gives whether it read one.
bool for_head(Reader& in);
// Reports each expression of a body that has no `;`: as a missing `return`, where it is the value.
void open_ends(Reader& in, const Node& body, bool has_results);

// ---- item_slips.cpp ----

// Reads another language's words for an item into `head`, if they are here.
bool item_words(Reader& in, ItemHead& head);
// `modifies`, `reads`, or a `;` between clauses. Gives whether it passed one.
bool clause(Reader& in, bool before_body);
// `{ x: i64 }` for a constructor's fields, and `= A | B` for a type's constructors.
void braced_fields(Reader& in, const Token& constructor, std::string_view end);
void barred_constructors(Reader& in, Node (*constructor)(Reader&));
[[noreturn]] void no_item(Reader& in);

}  // namespace b17::infix::slips
