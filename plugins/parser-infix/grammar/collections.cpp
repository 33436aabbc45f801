// Literals of sequences, sets and maps.
#include "grammar/grammar.hpp"
#include "slips/slips.hpp"

namespace b17::infix {
namespace {

Node comprehension(Reader& in, const Token& opener, const Node& element) {
  const Node name = in.name("a name after `for`");
  in.expect("in", "after the name");
  const Node range = range_from(in, comparand(in));
  if (!is_one_of(in.kind(range), Kind::Range, Kind::ClosedRange)) {
    in.expected("`..`", "this form takes a range: `[f(s[i]) for i in 0..len(s)]`");
  }
  const Node function = in.form(Kind::Fn, through(element.span, name.span),
                                {in.list(Kind::List, name.span, {name}), element});
  in.close(opener, "an operator");
  return in.form(Kind::SeqOver, in.since(opener.span), {range, function}, opener.span);
}

// `iset { x in s :: p }` binds `x`, and `iset { x in s }` holds one bool.
bool starts_binder(Reader& in) {
  if (!in.peek().is_name()) return false;
  if (in.peek(1).is_any(":", "::")) return true;
  if (!in.peek(1).is("in")) return false;
  for (std::size_t ahead = 2;; ++ahead) {
    const Token& token = in.peek(ahead);
    if (token.is("::")) return true;
    if (token.closes() || token.is_any(",", ";", "forall", "exists")) return false;
    if (token.kind == TokenKind::End) return false;
    if (!token.opens()) continue;
    const auto closer = in.closer_of(ahead);
    if (!closer) return false;
    ahead = *closer;
  }
}

Node entry(Reader& in) {
  const Node key = expression(in);
  if (!slips::accept_for(in, ":=", "=>") && !slips::accept_for(in, ":", "=>")) {
    in.expect("=>", "between a key and its value");
  }
  const Node value = expression(in);
  return in.list(Kind::MapEntry, in.since(key.span), {key, value});
}

}  // namespace

Node sequence(Reader& in) {
  const Token& opener = in.next();
  const Setting inside(in.follows, Follows::Anything);
  Nodes parts;
  if (!in.at("]")) {
    parts.push_back(expression(in));
    if (in.accept("for")) return comprehension(in, opener, parts.front());
    if (in.accept(";")) {
      parts.push_back(expression(in));
      in.close(opener, "an operator");
      return in.form(Kind::Repeat, in.since(opener.span), std::move(parts), opener.span);
    }
  }
  if (in.accept(",")) {
    in.until_closed(opener, [&] { parts.push_back(expression(in)); });
  } else {
    in.close(opener, "`,`");
  }
  return in.form(Kind::VecLit, in.since(opener.span), std::move(parts), opener.span);
}

bool starts_collection(Reader& in) {
  if (!in.peek().is_any("iset", "map") || !in.peek(1).is("{")) return false;
  if (!is_one_of(in.follows, Follows::Block, Follows::Arms)) return true;
  // In `if k in map { … }` the braces are the block, unless the condition goes on after them.
  if (in.peek(2).is_any("let", "var", "return", "while", "for", "assert", "ghost")) return false;
  const auto closer = in.closer_of(1);
  if (!closer) return false;
  if (in.peek(*closer - 1).is(";")) return false;
  const Token& after = in.peek(*closer + 1);
  if (after.is_any("in", "is", "as")) return true;
  if (in.follows == Follows::Arms) {
    if (!starts_arm(in, 2)) return true;
    return in.at("map") && after.kind == TokenKind::Symbol && !after.closes() &&
           !after.is_any(",", ";", "(");
  }
  if (after.kind == TokenKind::Symbol) return !after.is_any("}", "(");
  return after.is_any("requires", "ensures", "decreases", "invariant", "effects", "panics", "cost");
}

Node collection(Reader& in) {
  const Token& word = in.next();
  const Token& opener = in.next();
  Nodes parts;
  if (word.is("iset") && starts_binder(in)) {
    const Setting inside(in.follows, Follows::Anything);
    parts.push_back(binders(in, word));
    if (in.term(parts.front()).size() > 1) {
      in.report(
          {parts.front().span, "a set binds one name", "bind a tuple, or use `exists` inside"});
    }
    parts.push_back(expression(in));
    in.close(opener, "an operator");
    return in.form(Kind::IsetOf, in.since(word.span), std::move(parts), word.span);
  }
  in.until_closed(opener, [&] { parts.push_back(word.is("map") ? entry(in) : expression(in)); });
  return in.form(word.is("map") ? Kind::MapLit : Kind::IsetLit, in.since(word.span),
                 std::move(parts), word.span);
}

}  // namespace b17::infix
