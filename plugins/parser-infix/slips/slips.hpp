// Forms of Rust, Dafny and Verus that are not ours. Each is read for what it means, and reported
// with our way to write it, so that one slip hides no other. A rule that gives an optional gives
// nothing if its form is not there.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "grammar/grammar.hpp"

namespace b17::infix::slips {

// Takes `theirs` if it is here, and reports that we write `ours`.
bool accept_for(Reader& in, std::string_view theirs, std::string_view ours);
// The source of an expression, in parentheses unless it binds as tightly as a call.
std::string as_operand(Reader& in, const Node& node);
// The same, unless it binds as tightly as `&&`.
std::string as_conjunct(Reader& in, const Node& node);

// ---- expression_slips.cpp ----

// `|s|`, `*x`, `not p`, `++i`, a closure.
std::optional<Node> prefix(Reader& in);
// What starts with a name: `vec![…]`, `Vec::new()`, `u8::MAX`, `Point { x: 1 }`, `new int[n]`.
std::optional<Node> named(Reader& in);
// `x !in s`, `x in a..b`, `p <== q`.
std::optional<Node> after_operand(Reader& in, const Node& left);
// The rest of `c ? a : b`, and of `&&& p &&& q`.
Node conditional(Reader& in, const Node& condition);
Node bullets(Reader& in, const std::optional<Node>& first);
// `{1, 2}`.
std::optional<Node> bare_set(Reader& in);
// `x:` before an argument, if it is here.
void argument_name(Reader& in, const Token& callee, std::size_t index);
// `{ x: 1, y }` after a constructor's name, each field being read by `part`.
void named_fields(Reader& in, const Token& constructor, Node (*part)(Reader&));
// `::<T>`, if it is here.
void type_arguments(Reader& in);
// The rest of `if c then a else b`.
Node if_then(Reader& in, const Span& start, const Node& condition);

// ---- binder_slips.cpp ----

// `|i: int|` and `(i: int) ::`.
void enclosed_binders(Reader& in);
// `: int in`, or `:` before a range. Gives whether it passed one.
bool typed_range(Reader& in);
// What stands in the place of the `::`, such as `| guard ::`.
void after_binders(Reader& in, const Token& word);

// ---- match_slips.cpp ----

// Reports the guards, ranges and alternatives of a `match`'s arms.
void arms(Reader& in, const Node& subject, std::span<const Arm> read);
// `1..=9` as an arm's pattern; and, from its dots on, inside a pattern.
std::optional<Node> range_pattern(Reader& in);
[[noreturn]] void nested_range(Reader& in);
// `case A => a case B => b`, with no braces.
Node bare_cases(Reader& in, const Span& start);
// The pattern and the value of `let P = e`, after `if` or `while`.
std::pair<Node, Node> let_condition(Reader& in);
// `if let`, from the `let` on. `body` reads a branch.
Node if_let(Reader& in, const Span& start, Node (*body)(Reader&, std::string_view));
// `let P = e else { … };`, from the `else` on.
Node let_else(Reader& in, const Span& start, const Node& bound, const Node& subject);

// ---- loop_slips.cpp ----

// What follows `for`, if it has a pattern or Dafny's bounds, or doesn't count up by one.
std::optional<Node> for_loop(Reader& in, const Span& start);
// `while let`, from the `let` on.
Node while_let(Reader& in, const Span& start);
[[noreturn]] void misplaced_range(Reader& in, const Token& opener, const Node& from);

// ---- statement_slips.cpp ----

// `loop`, `proof`, `assume`, a clause inside a body, and the like.
std::optional<Node> statement(Reader& in);
// `i++` and `a, b = b, a`, after the first place.
std::optional<Node> after_place(Reader& in, const Node& place);
// What follows `let` in `var a, b := …`, `var x :| p` or `let x;`, from after the pattern's type.
std::optional<Node> declaration(Reader& in, const Span& start, const Node& pattern);
// A branch that is one statement with no braces.
std::optional<Node> bare_branch(Reader& in);
// Clauses that come just after the `{` that they belong before.
void inner_clauses(Reader& in, const Token& opener);
// Reads the clause that is here.
std::string_view clause_text(Reader& in);
// Reports each expression of a body that has no `;`: as a missing `return`, where it is the value.
void open_ends(Reader& in, const Node& body);

// ---- item_slips.cpp ----

// Reads another language's words for an item into `head`, if they are here.
bool item_words(Reader& in, ItemHead& head);
// `modifies`, `reads`, or a `;` between clauses. Gives whether it passed one.
bool clause(Reader& in, bool before_body);
// `{ x: i64 }` for a constructor's fields, and `= A | B` for a type's constructors.
void braced_fields(Reader& in, const Token& constructor, std::string_view end);
void barred_constructors(Reader& in, Node (*constructor)(Reader&));
// Takes the `::` of `use std::map;`, unless the module is one of Rust's.
bool path_in_use(Reader& in);
// If a used module's name and `::` are here, has the `::` read as a `.`.
void module_qualifier(Reader& in);
// `= e;` as a function's body.
Node equated_body(Reader& in);
[[noreturn]] void no_item(Reader& in);

// ---- signature_slips.cpp ----

// `impl T {` or `verus! {`, whose items are then read as the module's. Gives whether it passed one.
bool group_of_items(Reader& in);
// Reports the `mut`s at these places in the signature that ends here.
void mutable_parameters(Reader& in, const std::vector<std::size_t>& words);
void where_clause(Reader& in, const Nodes& generics);

}  // namespace b17::infix::slips
