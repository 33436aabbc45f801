// The rules of the grammar. Each reads its form from the reader's place, or throws Abandoned.
#pragma once

#include <optional>
#include <string_view>

#include "reading/reader.hpp"

namespace b17::infix {

// ---- module.cpp, functions.cpp, data.cpp ----

// What stands before an item's name.
struct ItemHead {
  Span start;
  Span word;
  std::string_view keyword;  // of the S-expression: `fn`, `pure-fn`
  bool is_public = false;
  bool is_opaque = false;
  bool is_extern = false;
};

Node whole_module(Reader& in);
// Adds the item's Marks to `parts`, if it has any.
void add_marks(Reader& in, const ItemHead& head, Nodes& parts);
Node function(Reader& in, const ItemHead& head);
Node def(Reader& in, const ItemHead& head);
Node constant(Reader& in, const ItemHead& head);
Node data_type(Reader& in, const ItemHead& head);
// The expressions of a clause, whose word has been taken.
Nodes clause_expressions(Reader& in);

// ---- types.cpp ----

Node type(Reader& in);
// A type that is one name.
Node named_type(Reader& in, const Token& name);
// What is between `<` and `>`, if they are there.
Nodes type_parameters(Reader& in);
Node binding(Reader& in);
// `a.b.c`, as one Name.
Node path(Reader& in, std::string_view what);

// ---- statements.cpp, control.cpp ----

// The statements between braces.
Nodes statements(Reader& in, std::string_view of);
Node block(Reader& in, std::string_view of);
// As an arm of a `match`, it may end at a `,` or a `}`. It recovers from its own mistakes.
Node statement(Reader& in, bool is_arm = false);
Node if_statement(Reader& in);
Node match_statement(Reader& in);
Node while_loop(Reader& in);
Node for_loop(Reader& in);
// The clauses and the body, after `parts`.
Node rest_of_loop(Reader& in, Kind kind, const Span& start, Nodes parts);

// ---- patterns.cpp ----

struct Arm {
  Node whole;
  Nodes patterns;  // more than one, or a range among them, is a slip
  std::optional<Node> guard;
  Node body;
};

Node pattern(Reader& in);
// An arm, given the rule for what follows its `=>`. Its slips are for `slips::arms` to report.
Arm arm(Reader& in, Node (*body)(Reader&));
// Whether a pattern and `=>` lie that far ahead.
bool starts_arm(Reader& in, std::size_t ahead);

// ---- operators.cpp, postfix.cpp, primaries.cpp, collections.cpp ----

Node expression(Reader& in);
Node expression_before(Reader& in, Follows follows);
// An expression that stops at Verus's `&&&` and `|||`, and at the `?` of `c ? a : b`.
Node claim(Reader& in);
// Expressions that bind more tightly than `&&`, and than a comparison.
Node conjunct(Reader& in);
Node comparand(Reader& in);
// A range if `..` or `..=` follows `from`, and else `from`.
Node range_from(Reader& in, const Node& from);
Node postfix(Reader& in);
// The expressions in the brackets that open here.
Nodes arguments(Reader& in);
Node primary(Reader& in);
bool starts_expression(const Token& token);
// `{ e }`, with any `let`s before the value.
Node braced_value(Reader& in, std::string_view of);
// The List of binders that `word` opened, and the `::` after it.
Node binders(Reader& in, const Token& word);
Node sequence(Reader& in);
// Whether `iset` or `map` is here, and the braces after it are its own.
bool starts_collection(Reader& in);
Node collection(Reader& in);

// ---- literals.cpp ----

// An integer or a character, with the `-` before it if there is one.
Node integer(Reader& in);
Node string(Reader& in, std::string_view what);

// ---- recovery.cpp ----

// Whether an item's first words are here.
bool starts_item(Reader& in);
// Each passes what is left of a form that began at token `start` and was abandoned.
void skip_statement(Reader& in, std::size_t start);
void skip_item(Reader& in, std::size_t start);
[[noreturn]] void fail_unclosed(Reader& in, const Token& brace);

}  // namespace b17::infix
