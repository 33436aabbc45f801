// Other languages' statements.
#include <fmt/format.h>

#include <string>

#include "slips/slips.hpp"

namespace b17::infix::slips {
namespace {

// The rest of `a, b, c`, as the text of a tuple.
std::string tuple_from(Reader& in, const Node& first, Node (*part)(Reader&)) {
  if (!in.at(",")) return std::string(in.source(first));
  while (in.accept(",")) part(in);
  return fmt::format("({})", in.text(in.since(first.span)));
}

// `P = e`, after `if` or `while`.
std::pair<Node, Node> let_condition(Reader& in) {
  in.next();
  const Node bound = pattern(in);
  in.expect("=", "after the pattern");
  return {bound, expression_before(in, Follows::Block)};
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
    in.open_ends.erase(open);
    in.report({span,
               "a body's last expression is not its value",
               "write `return e;`",
               {replacing(span, fmt::format("return {};", text))}});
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
  if (word.is_any("invariant", "decreases", "requires", "ensures")) {
    in.fail({word.span, fmt::format("`{}` can't stand among statements", word.text),
             "move it before the `{` of its loop or function, with no `;`"});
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

Node if_let(Reader& in, const Span& start, Node (*body)(Reader&, std::string_view)) {
  const auto nested = in.nest();
  const auto [bound, subject] = let_condition(in);
  const Span head = in.since(start);
  const Node then = body(in, "the branch");
  std::string_view otherwise = "{}";
  if (in.accept("else")) {
    const bool goes_on = in.at("if");
    otherwise = in.source(!goes_on ? body(in, "the `else` branch")
                                   : (body == block ? if_statement(in) : primary(in)));
  }
  const std::string ours = fmt::format("match {} {{ {} => {}, _ => {} }}", in.source(subject),
                                       in.source(bound), in.source(then), otherwise);
  in.report({head,
             "there is no `if let`",
             "write `match e { some(x) => { … } _ => { … } }`",
             {replacing(in.since(start), ours)}});
  return in.stand_in(start);
}

Node while_let(Reader& in, const Span& start) {
  const auto [bound, subject] = let_condition(in);
  Mistake mistake{
      in.since(start), "there is no `while let`",
      "write `while len(v) > 0 { let x = v.pop(); … }`, or `match` inside `while true`"};
  std::string clauses;
  while (in.peek().is_any("invariant", "decreases")) {
    const Span word = in.next().span;
    clause_expressions(in);
    clauses += fmt::format(" {}", in.text(in.since(word)));
  }
  const std::string_view body = in.source(block(in, "the loop's body"));
  const Term call = in.term(subject);
  const Term taken = in.term(bound);
  // Our `pop` gives the element itself.
  const bool pops = call.kind() == Kind::Method && call[2].text() == "pop" &&
                    taken.kind() == Kind::Pattern && taken.size() == 2;
  const std::string ours =
      pops ? fmt::format("while len({}) > 0{} {{ let {} = {};{}", call[1].written(), clauses,
                         taken[1].written(), in.source(subject), body.substr(1))
           : fmt::format("while true{} {{ match {} {{ {} => {} _ => {{ break; }} }} }}", clauses,
                         in.source(subject), in.source(bound), body);
  mistake.suggestions = {replacing(in.since(start), ours)};
  in.report(std::move(mistake));
  return in.stand_in(start);
}

std::optional<Node> after_place(Reader& in, const Node& place) {
  const Token& token = in.peek();
  if (token.is(",")) {
    in.fail({token.span, "an assignment writes one place",
             "write `let (a, b) = …;` and assign each in turn; exchange elements with `v.swap(i, "
             "j);`"});
  }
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

bool for_head(Reader& in) {
  const Span start = in.peek().span;
  if (in.peek().is_name() && in.peek(1).is_any(":=", "=")) {
    const Token& name = in.next();
    in.next();
    const Node from = comparand(in);
    if (!in.accept("to"))
      in.expected("a range", "write `for i in a..b`; to count down, use `while`");
    const Node to = expression_before(in, Follows::Block);
    in.slip(in.since(start), "a `for` loop takes a range", "write `for i in a..b`",
            fmt::format("{} in {}..{}", name.text, in.source(from), in.source(to)));
    return true;
  }
  if (!in.peek().is_any("(", "&")) return false;
  if (in.at("(") && in.peek(1).is_any("let", "var", "int")) {
    in.skip_brackets();
    in.report(
        {in.since(start), "a `for` loop takes a range", "write `for i in a..b`, or use `while`"});
    return true;
  }
  std::string names;
  if (in.at("(")) {
    in.skip_brackets();
    names = in.text(in.since(start)).substr(1, in.gap().end - start.begin - 2);
  } else {
    in.next();
    names = in.expect_name("a name after `for`").text;
  }
  std::erase(names, '&');
  in.expect("in", "after the loop's variables");
  Term source = in.term(expression_before(in, Follows::Block));
  bool counts = false;
  while (source.kind() == Kind::Method && source.size() == 3 &&
         (source[2].text() == "enumerate" || source[2].text().ends_with("iter"))) {
    counts = counts || source[2].text() == "enumerate";
    source = source[1];
  }
  Mistake mistake{
      in.since(start), "a `for` loop binds plain names",
      "write `for x in s`, or `for i, x in s` for the index too; take a tuple apart with `let`"};
  if (counts == (names.find(',') != std::string::npos)) {
    mistake.suggestions = {
        replacing(in.since(start), fmt::format("{} in {}", names, source.written()))};
  }
  in.report(std::move(mistake));
  return true;
}

void open_ends(Reader& in, const Node& body, bool has_results) {
  if (has_results && !in.open_ends.empty()) report_values(in, in.term(body));
  for (const auto& [id, open] : std::exchange(in.open_ends, {})) {
    if (open.is_arm) continue;
    in.report({open.span,
               "expected `;` after this statement",
               "add it; to give a value, write `return e;`",
               {{open.span.end, open.span.end, ";"}}});
  }
}

}  // namespace b17::infix::slips
