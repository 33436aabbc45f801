// Indexes, members, method calls and `?`.
#include <fmt/format.h>

#include <algorithm>

#include "grammar/grammar.hpp"
#include "slips/slips.hpp"

namespace b17::infix {
namespace {

Node slice_end(Reader& in) {
  if (in.peek().is_any("..", "..=", "]")) return in.atom(Kind::Wildcard, in.gap());
  return expression(in);
}

Node indexed(Reader& in, const Node& subject) {
  const Token& opener = in.next();
  const Setting inside(in.follows, Follows::Anything);
  if (in.at("]")) in.expected("an index or a range");
  Nodes parts = {subject, slice_end(in)};
  Kind kind = Kind::Idx;
  if (in.peek().is_any("..", "..=")) {
    const Token& dots = in.next();
    kind = Kind::Slice;
    parts.push_back(dots.is("..") ? slice_end(in) : comparand(in));
    if (dots.is("..=")) {
      in.slip(in.since(dots.span), "a slice leaves its end out", "write `s[a..b + 1]`",
              fmt::format("..{} + 1", slips::as_operand(in, parts.back())));
    }
  } else if (in.accept(":=")) {
    kind = Kind::SeqUpdate;
    parts.push_back(expression(in));
  }
  in.close(opener, kind == Kind::Idx ? "`..`, `:=`" : "an operator");
  return in.form(kind, in.since(subject.span), std::move(parts), opener.span);
}

Node member(Reader& in, const Node& subject) {
  const Span dot = in.next().span;
  if (in.peek().kind == TokenKind::Integer) {
    if (in.kind(subject) == Kind::Integer && !in.is_parenthesised(subject)) {
      in.fail({through(subject.span, in.peek().span), "there are no floating-point numbers",
               "scale the quantity to an integer"});
    }
    if (!std::ranges::all_of(in.peek().text, reading::is_digit)) in.expected("a part's number");
    const Node part = integer(in);
    return in.form(Kind::Get, in.since(subject.span), {subject, part}, dot);
  }
  const Node name = in.name("a field, a function or a part's number after `.`");
  slips::type_arguments(in);
  if (!in.at("(")) return in.form(Kind::Field, in.since(subject.span), {subject, name}, dot);
  Nodes parts = arguments(in);
  parts.insert(parts.begin(), {subject, name});
  return in.form(Kind::Method, in.since(subject.span), std::move(parts), dot);
}

// Whether the `?` here is that of `c ? a : b`.
bool starts_choice(Reader& in) {
  const Token& next = in.peek(1);
  const bool is_spaced = in.peek().span.begin != in.gap().end;
  return is_spaced && !next.starts_line && starts_expression(next) &&
         !next.is_any("-", "&", "[", "by") && in.follows == Follows::Anything;
}

}  // namespace

Nodes arguments(Reader& in) {
  Nodes values;
  const Token& callee = in.taken(in.index() - 1);
  in.until_closed(in.next(), [&] {
    slips::argument_name(in, callee, values.size());
    values.push_back(expression(in));
  });
  return values;
}

Node postfix(Reader& in) {
  Node subject = primary(in);
  for (;;) {
    const Token& token = in.peek();
    if (token.is("[")) {
      subject = indexed(in, subject);
    } else if (token.is(".")) {
      subject = member(in, subject);
    } else if (token.is("?") && !starts_choice(in)) {
      in.next();
      subject = in.form(Kind::Try, in.since(subject.span), {subject}, token.span);
    } else if (token.is("@")) {
      in.slip(in.next().span, "there is no `@`",
              "delete it: in ghost code a vector or a slice is a sequence already", "");
      subject.span = in.since(subject.span);
    } else if (token.is("(") && !token.starts_line) {
      in.fail({token.span, fmt::format("{} can't be called", quote(in.source(subject))),
               "only a name can be called; an operator, a `,` or a `;` may be missing"});
    } else {
      return subject;
    }
  }
}

}  // namespace b17::infix
