// The expressions that need no operator: names, calls, tuples, choices and quantifiers.
#include <fmt/format.h>

#include <optional>
#include <vector>

#include "b17/types.hpp"
#include "grammar/grammar.hpp"
#include "slips/slips.hpp"

namespace b17::infix {
namespace {

constexpr std::string_view kLeaveByStatement =
    "use `?`, or a statement: `if o is none { return 0; } let x = o.value;`, or a `match` whose "
    "other arm assigns a `var`";

Node named(Reader& in) {
  if (starts_collection(in)) return collection(in);
  slips::module_qualifier(in);
  if (const auto foreign = slips::named(in)) return *foreign;
  const Token& name = in.next();
  slips::type_arguments(in);
  if (!in.at("(")) return in.atom(Kind::Variable, name.span, name.text);
  const Node callee = in.name(name);
  Nodes parts = arguments(in);
  parts.insert(parts.begin(), callee);
  return in.list(Kind::Apply, in.since(name.span), parts);
}

Node parenthesised(Reader& in) {
  const Token& opener = in.next();
  if (in.at(")")) {
    in.fail({through(opener.span, in.peek().span), "there is no value `()`",
             "write `return;` to give no result, and `{}` for an arm that does nothing"});
  }
  Nodes parts;
  in.until_closed(opener, [&] {
    parts.push_back(expression(in));
    if (in.peek().is_any("..", "..=")) slips::misplaced_range(in, opener, parts.back());
  });
  if (parts.size() == 1) return {parts.front().id, in.since(opener.span)};
  return in.form(Kind::Tuple, in.since(opener.span), std::move(parts));
}

Node value_with_lets(Reader& in);

Node choice(Reader& in) {
  const auto nested = in.nest();
  const Span start = in.next().span;
  if (in.at("let")) return slips::if_let(in, start, braced_value);
  const Node condition = expression_before(in, Follows::Block);
  if (in.at("then")) return slips::if_then(in, start, condition);
  const Node then = braced_value(in, "the `if`");
  if (in.gives_result && (starts_expression(in.peek()) || in.peek().is_any("return", "let"))) {
    const Node rest = value_with_lets(in);
    in.slip(rest.span, "this body is one expression, which nothing leaves early",
            "put the rest in an `else`", fmt::format("else {{ {} }}", in.source(rest)));
    return in.stand_in(start);
  }
  if (!in.accept("else")) {
    in.expected("`else`", "an `if` that gives a value has both branches: `if c { a } else { b }`");
  }
  const Node otherwise = in.at("if") ? choice(in) : braced_value(in, "the `else`");
  return in.form(Kind::If, in.since(start), {condition, then, otherwise}, start);
}

Node arm_value(Reader& in) { return in.at("{") ? braced_value(in, "the arm") : expression(in); }

Node cases(Reader& in) {
  const Span start = in.next().span;
  Nodes parts = {expression_before(in, Follows::Arms)};
  if (in.at("case")) return slips::bare_cases(in, start);
  const Token& opener = in.expect("{", "before the arms of the `match`");
  std::vector<Arm> arms;
  const Setting inside(in.follows, Follows::Anything);
  do {
    parts.push_back(arms.emplace_back(arm(in, arm_value)).whole);
    const bool is_braced = in.source(parts.back()).ends_with('}');
    if (in.accept(",") || in.at("}") || is_braced) continue;
    if (slips::accept_for(in, ";", ",")) continue;
    if (!starts_arm(in, 0)) break;
    in.slip(in.gap(), "expected `,` after the arm", "add it", ",");
  } while (!in.at("}"));
  in.close(opener, "`,`");
  slips::arms(in, parts.front(), arms);
  return in.form(Kind::Match, in.since(start), std::move(parts), start);
}

Node quantifier(Reader& in) {
  const Token& word = in.next();
  const Node bound = binders(in, word);
  const Node body = claim(in);
  return in.form(word.is("forall") ? Kind::Forall : Kind::Exists, in.since(word.span),
                 {bound, body}, word.span);
}

Node binder(Reader& in) {
  const Node name = in.name("a name to bind");
  if (slips::typed_range(in) || in.accept("in")) {
    const Node source = range_from(in, comparand(in));
    return in.form(Kind::Bounded, in.since(name.span), {name, source});
  }
  const Node sort = in.accept(":") ? type(in) : in.atom(Kind::IntType, in.gap());
  return in.list(Kind::Binding, in.since(name.span), {name, sort});
}

// What follows a `let`'s pattern. Such a `let` has no place for a type, so an integer's is a cast.
Node let_value(Reader& in) {
  const Span colon = in.peek().span;
  std::optional<Node> sort;
  if (in.accept(":")) sort = type(in);
  if (sort && in.kind(*sort) != Kind::IntType && !IntegerFormat::parse(in.source(*sort))) {
    in.slip(in.since(colon), "a `let` inside an expression takes only an integer type",
            "delete it: the type is inferred", "");
  }
  if (!slips::accept_for(in, ":=", "=")) in.expect("=", "after the pattern");
  const Setting context(in.gives_result, false);
  const Node value = expression(in);
  return sort ? in.form(Kind::Cast, value.span, {value, *sort}) : value;
}

// The inside of an expression's braces.
Node value_with_lets(Reader& in) {
  const auto nested = in.nest();
  const Span start = in.peek().span;
  if (in.accept("let") || slips::accept_for(in, "var", "let")) {
    const Node bound = pattern(in);
    const Node value = let_value(in);
    in.expect_semicolon("the `let`");
    const Node rest = value_with_lets(in);
    return in.form(Kind::LetIn, in.since(start), {bound, value, rest}, start);
  }
  if (in.peek().is_any("while", "for", "assert", "ghost", "reveal", "obtain", "break",
                       "continue")) {
    in.expected("an expression",
                "these braces give a value, and hold only `let`s before it; statements belong in "
                "a `fn` or a `lemma`");
  }
  const bool returns = in.accept("return");
  const Node value = expression(in);
  const bool is_ended = in.at(";") && in.peek(1).is("}") && in.accept(";");
  if (returns && in.gives_result) {
    in.slip(in.since(start), "this body is one expression, with no `return`",
            "write the value alone", std::string(in.source(value)));
  } else if (returns) {
    // Elsewhere, the value alone would mean something else than leaving the function.
    in.report({in.since(start), "`return` can't stand inside an expression",
               fmt::format("write the value alone; to leave a `fn` early, {}", kLeaveByStatement)});
  } else if (is_ended) {
    in.slip(in.since(start), "the value in these braces takes no `;`", "delete the `;`",
            std::string(in.source(value)));
  }
  return returns || is_ended ? in.stand_in(start) : value;
}

}  // namespace

bool starts_expression(const Token& token) {
  return token.is_name() ||
         is_one_of(token.kind, TokenKind::Integer, TokenKind::Character, TokenKind::String) ||
         token.is_any("(", "[", "-", "!", "~", "&", "if", "match", "forall", "exists", "true",
                      "false");
}

Node primary(Reader& in) {
  const Token& token = in.peek();
  if (token.is_name()) return named(in);
  if (is_one_of(token.kind, TokenKind::Integer, TokenKind::Character)) return integer(in);
  if (token.kind == TokenKind::String) {
    return in.form(Kind::Text, token.span, {string(in, "a string")});
  }
  if (token.is("(")) return parenthesised(in);
  if (token.is("[")) return sequence(in);
  if (token.is_any("true", "false")) {
    return in.atom(token.is("true") ? Kind::True : Kind::False, in.next().span);
  }
  if (token.is("assert")) {
    if (const auto macro = slips::named(in)) return *macro;
  }
  if (token.is("if")) return choice(in);
  if (token.is("match")) return cases(in);
  if (token.is_any("forall", "exists")) return quantifier(in);
  if (token.is_any("return", "break", "continue")) {
    in.expected("an expression",
                fmt::format("`{}` is a statement: {}", token.text, kLeaveByStatement));
  }
  if (token.is("{") && in.peek(1).is("let") && in.follows == Follows::Anything) {
    return braced_value(in, "the block");
  }
  if (const auto set = slips::bare_set(in)) return *set;
  in.expected("an expression");
}

Node braced_value(Reader& in, std::string_view of) {
  if (!in.at("{")) in.expected(fmt::format("`{{` before the value of {}", of));
  const Token& opener = in.next();
  const Setting inside(in.follows, Follows::Anything);
  const Node value = value_with_lets(in);
  if (in.peek().is_any(";", "=")) {
    in.expected("`}`",
                "these braces give one value, and hold only `let`s before it; for statements, "
                "declare a `var`, and assign it in a `match` or an `if` statement");
  }
  in.close(opener, "an operator");
  return {value.id, in.since(opener.span)};
}

Node binders(Reader& in, const Token& word) {
  const Span start = in.peek().span;
  if (in.peek().is_any("|", "(")) {
    slips::enclosed_binders(in);
    return in.stand_in(start);
  }
  const Setting context(in.follows, Follows::DoubleColon);
  Nodes bound;
  do {
    bound.push_back(binder(in));
  } while (in.accept(",") && !in.at("::"));
  const Node list = in.list(Kind::List, in.since(start), bound);
  if (!in.accept("::")) slips::after_binders(in, word);
  return list;
}

}  // namespace b17::infix
