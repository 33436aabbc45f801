// Other languages' statements.
#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

#include "b17/support/text.hpp"
#include "slips/slips.hpp"

namespace b17::infix::slips {
namespace {

// The rest of `a, b, c`, as the text of a tuple.
std::string tuple_from(Reader& in, const Node& first, Node (*part)(Reader&)) {
  if (!in.at(",")) return std::string(in.source(first));
  while (in.accept(",")) part(in);
  return fmt::format("({})", in.text(in.since(first.span)));
}

bool is_clause_word(const Token& token) {
  return token.is_any("invariant", "decreases", "requires", "ensures");
}

Mistake misplaced_clause(const Token& word) {
  return {word.span, fmt::format("`{}` can't stand among statements", word.text),
          "move it before the `{` of its loop or function, with no `;`"};
}

Nodes listed(Reader& in, const Node& first) {
  Nodes parts = {first};
  while (in.accept(",")) parts.push_back(expression(in));
  return parts;
}

// Our form of `places = values`; empty where one write might change what another place is.
std::string assignments(Reader& in, const Nodes& places, const Nodes& values) {
  const auto is_element = [&](const Node& place) { return in.kind(place) == Kind::Idx; };
  if (std::ranges::any_of(places, is_element)) {
    const Term left = in.term(places.front());
    const Term right = in.term(places.back());
    const bool swaps =
        places.size() == 2 && values.size() == 2 && std::ranges::all_of(places, is_element) &&
        left[1].written() == right[1].written() && left.written() == in.source(values[1]) &&
        right.written() == in.source(values[0]);
    return swaps ? fmt::format("{}.swap({}, {});", left[1].written(), left[2].written(),
                               right[2].written())
                 : "";
  }
  std::vector<std::string> names;
  std::string writes;
  for (const Node& place : places) {
    names.push_back(fmt::format("next{}", names.size()));
    writes += fmt::format(" {} = {};", in.source(place), names.back());
  }
  return fmt::format("{{ let ({}) = ({});{} }}", join(names, ", "),
                     in.text(through(values.front().span, values.back().span)), writes);
}

Node parallel_assignment(Reader& in, const Node& first) {
  Mistake mistake{
      in.peek().span, "an assignment writes one place",
      "write `let (a, b) = …;` and assign each in turn; exchange elements with `v.swap(i, j);`"};
  const Nodes places = listed(in, first);
  if (!in.accept(":=") && !in.accept("=")) in.fail(std::move(mistake));
  const Nodes values = listed(in, expression(in));
  in.accept(";");
  if (std::string ours = assignments(in, places, values); !ours.empty()) {
    mistake.suggestions = {replacing(in.since(first.span), std::move(ours))};
  }
  in.report(std::move(mistake));
  return in.stand_in(first.span);
}

// Reports the open ends from which control reaches the end of the function.
void report_values(Reader& in, Term last) {
  if (is_one_of(last.kind(), Kind::Body, Kind::Block, Kind::Case)) {
    if (last.size() > 1) report_values(in, last.back());
  } else if (is_one_of(last.kind(), Kind::IfStmt, Kind::MatchStmt)) {
    for (const Term branch : last.children(2)) report_values(in, branch);
  } else if (const auto open = in.open_ends.find(last.id()); open != in.open_ends.end()) {
    const Span span = open->second.span;
    const std::string_view text = in.text(span);
    if (text.starts_with("panic") || text.starts_with("unreachable!")) return;
    const Splice repair{span.begin, open->second.end, fmt::format("return {};", text)};
    in.open_ends.erase(open);
    in.report({span, "a body's last expression is not its value", "write `return e;`", {repair}});
  }
}

}  // namespace

std::optional<Node> statement(Reader& in) {
  const Token& word = in.peek();
  const Token& next = in.peek(1);
  if (word.is("loop") && next.is_any("{", "invariant", "decreases")) {
    in.slip(word.span, "there is no `loop`", "write `while true`, with a `decreases`",
            "while true");
    return while_loop(in);
  }
  if (word.is_any("proof", "unsafe") && next.is("{")) {
    in.slip(through(word.span, before(next.span)), fmt::format("there is no `{}` block", word.text),
            "`assert`, lemma calls and `ghost let` stand among the other statements", "");
    in.next();
    return block(in, "the block");
  }
  if (is_clause_word(word)) in.fail(misplaced_clause(word));
  if (word.is("(") && next.is(")") && in.peek(2).is_any(",", ";", "}")) {
    in.next();
    in.next();
    in.slip(in.since(word.span), "there is no value `()`", "write `{}` to do nothing", "{}");
    return in.stand_in(word.span);
  }
  if (word.is("else"))
    in.expected("a statement", "`else` follows the `}` of an `if`, with no `;` between");
  const bool has_operand = next.is_name() || next.kind == TokenKind::Integer;
  if (word.is("assume") && has_operand) {
    in.fail({word.span, "nothing can be assumed",
             "prove it with `assert`, or ask for it with `requires`"});
  }
  if (word.is("calc") && (next.is("{") || in.peek(2).is("{"))) {
    in.fail({word.span, "there is no `calc`", "write an `assert` for each step"});
  }
  if (word.is("const") && next.is_name()) {
    in.fail({word.span,
             "a `const` is an item",
             "write `let` here, or move it out of the function",
             {replacing(word.span, "let")}});
  }
  if (word.is("print") && has_operand) {
    in.next();
    const Node value = expression(in);
    in.slip(in.since(word.span), "`print` is called like a function", "write `print(e);`",
            fmt::format("print({})", in.source(value)));
    in.expect_semicolon("the statement");
    return in.stand_in(word.span);
  }
  return std::nullopt;
}

std::optional<Node> after_place(Reader& in, const Node& place) {
  const Token& token = in.peek();
  if (token.is(",")) return parallel_assignment(in, place);
  if (!token.is_any("++", "-")) return std::nullopt;
  in.next();
  in.accept("-");
  const std::string_view ours = token.is("++") ? " += 1" : " -= 1";
  in.slip(in.since(token.span),
          fmt::format("`{}` changes no variable", in.text(in.since(token.span))),
          fmt::format("write `i{};`", ours), std::string(ours));
  in.expect_semicolon("the statement");
  return in.stand_in(place.span);
}

std::optional<Node> declaration(Reader& in, const Span& start, const Node& pattern) {
  if (in.at(";"))
    in.expected("`=` and a value", "every variable is given a value where it is declared");
  if (in.at(":") && in.peek(1).is("|")) {
    const std::string ours = fmt::format("obtain {} ::", in.text(in.since(pattern.span)));
    in.next();
    in.next();
    in.slip(in.since(start), "there is no `:|`", "write `obtain x: int :: p;`", ours);
    expression(in);
  } else if (in.at(",")) {
    const std::string names = tuple_from(in, pattern, infix::pattern);
    if (!in.accept(":=")) in.expect("=", "and a value");
    const std::string values = tuple_from(in, expression(in), expression);
    in.slip(in.since(pattern.span), "several names are bound in parentheses",
            "write `let (a, b) = …;`", fmt::format("{} = {}", names, values));
  } else {
    return std::nullopt;
  }
  in.expect_semicolon("the declaration");
  return in.stand_in(start);
}

std::optional<Node> bare_branch(Reader& in) {
  const Token& first = in.peek();
  const bool is_statement = first.is_any("return", "break", "continue") ||
                            (first.is_name() && in.taken(in.index() - 1).is_any(")", "else"));
  // On a line of its own it may as well be the first of a block whose `{` is missing.
  if (!is_statement || first.starts_line) return std::nullopt;
  infix::statement(in);
  const Span span = in.since(first.span);
  in.slip(span, "a branch stands in braces", "write `if c { … } else { … }`",
          fmt::format("{{ {} }}", in.text(span)));
  return in.stand_in(span);
}

void inner_clauses(Reader& in, const Token& opener) {
  const Token& first = in.peek();
  std::string clauses;
  while (is_clause_word(in.peek())) {
    clauses += fmt::format("{} ", clause_text(in));
    in.accept(";");
  }
  if (clauses.empty()) return;
  Mistake mistake = misplaced_clause(first);
  mistake.suggestions = {replacing(in.since(opener.span), clauses + "{")};
  in.report(std::move(mistake));
}

std::string_view clause_text(Reader& in) {
  const Span word = in.next().span;
  clause_expressions(in);
  return in.text(in.since(word));
}

void open_ends(Reader& in, const Node& body) {
  if (in.returns_values && !in.open_ends.empty()) report_values(in, in.term(body));
  for (const auto& [id, open] : std::exchange(in.open_ends, {})) {
    if (open.is_arm) continue;
    in.report({open.span,
               "expected `;` after this statement",
               "add it; to give a value, write `return e;`",
               {inserting_after(open.span, ";")}});
  }
}

}  // namespace b17::infix::slips
