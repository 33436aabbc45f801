// Statements that branch and loop.
#include <algorithm>
#include <iterator>
#include <vector>

#include "grammar/grammar.hpp"
#include "slips/slips.hpp"

namespace b17::infix {
namespace {

Node arm_statement(Reader& in) { return statement(in, true); }

Node branch(Reader& in, std::string_view of) {
  const auto bare = slips::bare_branch(in);
  return bare ? *bare : block(in, of);
}

Node loop_variable(Reader& in) {
  if (in.at("_")) return in.atom(Kind::Wildcard, in.next().span);
  return in.name("a name after `for`");
}

}  // namespace

Node if_statement(Reader& in) {
  const Span start = in.peek().span;
  const bool is_ghost = in.accept("ghost");
  const Span word = in.next().span;
  if (in.at("let")) return slips::if_let(in, start, block);
  const Node condition = expression_before(in, Follows::Block);
  if (in.at("then")) return slips::if_then(in, start, condition);
  const Node then = branch(in, "the branch");
  Node otherwise;
  if (in.at("elif") && !in.peek(1).is_any("=", ".")) {
    const auto nested = in.nest();
    in.slip(in.peek().span, "expected `else if`, found `elif`", "write `else if`", "else if");
    otherwise = if_statement(in);
  } else if (!in.accept("else")) {
    otherwise = in.form(Kind::Block, in.gap(), {});
  } else if (in.at("if") || (in.at("ghost") && in.peek(1).is("if"))) {
    const auto nested = in.nest();
    otherwise = if_statement(in);
  } else {
    otherwise = branch(in, "the `else` branch");
  }
  return in.form(is_ghost ? Kind::GhostIf : Kind::IfStmt, in.since(start),
                 {condition, then, otherwise}, word);
}

Node match_statement(Reader& in) {
  const Span start = in.next().span;
  Nodes parts = {expression_before(in, Follows::Arms)};
  const Token& opener = in.expect("{", "before the arms of the `match`");
  std::vector<Arm> arms;
  do {
    if (in.at_end() || starts_item(in)) fail_unclosed(in, opener);
    parts.push_back(arms.emplace_back(arm(in, arm_statement)).whole);
    while (in.peek().is_any(",", ";")) in.next();
  } while (!in.accept("}"));
  slips::arms(in, parts.front(), arms);
  return in.form(Kind::MatchStmt, in.since(start), std::move(parts), start);
}

Node rest_of_loop(Reader& in, Kind kind, const Span& start, Nodes parts) {
  for (;;) {
    if (slips::clause(in, true)) continue;
    const Token& word = in.peek();
    if (word.is_any("requires", "ensures")) {
      in.expected("`invariant`, `decreases` or `{`",
                  "what a loop needs and keeps is its `invariant`");
    }
    if (!in.accept("invariant") && !in.accept("decreases") &&
        !slips::accept_for(in, "invariants", "invariant")) {
      break;
    }
    Nodes claims = clause_expressions(in);
    parts.push_back(in.form(word.is("decreases") ? Kind::Decreases : Kind::Invariant,
                            in.since(word.span), std::move(claims), word.span));
  }
  std::ranges::copy(statements(in, "the loop's body"), std::back_inserter(parts));
  return in.form(kind, in.since(start), std::move(parts), start);
}

Node while_loop(Reader& in) {
  const Token& word = in.next();
  if (in.at("let")) return slips::while_let(in, word.span);
  const Node condition =
      word.is("loop") ? in.stand_in(word.span) : expression_before(in, Follows::Block);
  return rest_of_loop(in, Kind::While, word.span, {condition});
}

Node for_loop(Reader& in) {
  const Span start = in.next().span;
  if (const auto foreign = slips::for_loop(in, start)) return *foreign;
  Nodes parts = {loop_variable(in)};
  if (in.accept(",") && !in.at("in")) parts.push_back(loop_variable(in));
  in.expect("in", "after the loop's variable");
  Node source;
  {
    const Setting context(in.follows, Follows::Block);
    source = range_from(in, expression(in));
  }
  const bool counts = is_one_of(in.kind(source), Kind::Range, Kind::ClosedRange);
  if (counts && parts.size() == 2) {
    in.report({parts.back().span, "a loop over a range has one variable",
               "write `for i in a..b`, or `for i, x in s` over a sequence"});
  }
  if (!counts && parts.size() == 1) {
    parts.insert(parts.begin(), in.atom(Kind::Wildcard, before(parts.front().span)));
  }
  parts.push_back(source);
  return rest_of_loop(in, counts ? Kind::For : Kind::ForEach, start, std::move(parts));
}

}  // namespace b17::infix
