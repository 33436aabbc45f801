// Patterns, and the arms that they open.
#include <fmt/format.h>

#include <utility>

#include "grammar/grammar.hpp"
#include "slips/slips.hpp"

namespace b17::infix {
namespace {

Nodes inner_patterns(Reader& in) {
  const Token& opener = in.next();
  if (in.at(")")) in.expected("a pattern");
  Nodes parts;
  in.until_closed(opener, [&] { parts.push_back(pattern(in)); });
  return parts;
}

Node constructor_or_name(Reader& in) {
  const Token& last = in.peek(in.peek(1).is("::") ? 2 : 0);
  const Node name = path(in, "a pattern");
  if (in.at("{")) {
    slips::named_fields(in, last, pattern);
    return in.stand_in(name.span);
  }
  if (!in.at("(")) return name;
  Nodes parts;
  if (in.peek(1).is(")")) {
    in.skip_brackets();
  } else {
    parts = inner_patterns(in);
  }
  parts.insert(parts.begin(), name);
  return in.list(Kind::Pattern, in.since(name.span), parts);
}

}  // namespace

Node pattern(Reader& in) {
  const auto nested = in.nest();
  const Token& token = in.peek();
  if (token.is("&") ||
      (token.is_any("ref", "mut") && (in.peek(1).is_name() || in.peek(1).is("mut")))) {
    in.next();
    in.slip(through(token.span, before(in.peek().span)),
            fmt::format("a pattern takes no `{}`", token.text),
            "delete it: parts are read in place, and `var` makes what it binds writable", "");
    return pattern(in);
  }
  if (token.is("_")) return in.atom(Kind::Wildcard, in.next().span);
  if (token.is_any("true", "false")) return primary(in);
  if (token.is("-") || is_one_of(token.kind, TokenKind::Integer, TokenKind::Character)) {
    const Node literal = integer(in);
    if (in.peek().is_any("..", "..=")) slips::nested_range(in);
    return literal;
  }
  if (token.is("(")) {
    Nodes parts = inner_patterns(in);
    if (parts.size() == 1) return {parts.front().id, in.since(token.span)};
    return in.form(Kind::TuplePattern, in.since(token.span), std::move(parts));
  }
  if (token.kind == TokenKind::String) {
    in.expected("a pattern",
                "text is no pattern: compare it, as in `if s == \"get\" { … } else { … }`");
  }
  if (!token.is_name()) {
    in.expected("a pattern",
                "a pattern is a name, `_`, an integer, a tuple, or a constructor with a pattern "
                "for each field");
  }
  return constructor_or_name(in);
}

Arm arm(Reader& in, Node (*body)(Reader&)) {
  if (in.at("case") && !in.peek(1).is_any("=>", "(", ".")) {
    in.slip(through(in.peek().span, before(in.peek(1).span)), "an arm has no `case`",
            "write `pattern => …`", "");
    in.next();
  }
  Arm read;
  do {
    const auto range = slips::range_pattern(in);
    read.patterns.push_back(range ? *range : pattern(in));
  } while (in.accept("|"));
  if (in.accept("if")) read.guard = expression(in);
  const Span arrow = in.peek().span;
  if (!slips::accept_for(in, "->", "=>")) in.expect("=>", "after the pattern");
  read.body = body(in);
  const Node& first = read.patterns.front();
  read.whole = in.form(Kind::Case, in.since(first.span), {first, read.body}, arrow);
  return read;
}

bool starts_arm(Reader& in, std::size_t ahead) {
  for (;; ++ahead) {
    const Token& token = in.peek(ahead);
    if (token.is("=>")) return true;
    if (token.is("(")) {
      const auto closer = in.closer_of(ahead);
      if (!closer) return false;
      ahead = *closer;
    } else if (!token.is_name() && !token.is_any("-", ".", "::", "|", "..=", "true", "false") &&
               !is_one_of(token.kind, TokenKind::Integer, TokenKind::Character)) {
      return false;
    }
  }
}

}  // namespace b17::infix
