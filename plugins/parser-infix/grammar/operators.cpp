// Prefix and binary operators, by precedence climbing.
#include <fmt/format.h>

#include <array>
#include <cstdint>

#include "grammar/grammar.hpp"
#include "slips/slips.hpp"

namespace b17::infix {
namespace {

// Loosest first.
enum class Level : std::uint8_t {
  Iff,
  Implies,
  Or,
  And,
  Compare,
  BitOr,
  BitXor,
  BitAnd,
  Shift,
  Sum,
  Product,
  Cast,
  Prefix,
};

struct Operator {
  std::string_view text;
  Kind kind;
  Level level;
  std::string_view ours = {};  // if this is another language's
};

constexpr auto kOperators = std::to_array<Operator>({
    {"<==>", Kind::Iff, Level::Iff},
    {"==>", Kind::Implies, Level::Implies},
    {"||", Kind::Or, Level::Or},
    {"&&", Kind::And, Level::And},
    {"==", Kind::Equal, Level::Compare},
    {"!=", Kind::NotEqual, Level::Compare},
    {"<", Kind::Less, Level::Compare},
    {"<=", Kind::LessEqual, Level::Compare},
    {">", Kind::Greater, Level::Compare},
    {">=", Kind::GreaterEqual, Level::Compare},
    {"in", Kind::In, Level::Compare},
    {"is", Kind::Is, Level::Compare},
    {"|", Kind::BitOr, Level::BitOr},
    {"^", Kind::BitXor, Level::BitXor},
    {"&", Kind::BitAnd, Level::BitAnd},
    {"<<", Kind::ShiftLeft, Level::Shift},
    {">>", Kind::ShiftRight, Level::Shift},
    {"+", Kind::Add, Level::Sum},
    {"-", Kind::Subtract, Level::Sum},
    {"+%", Kind::WrapAdd, Level::Sum},
    {"-%", Kind::WrapSubtract, Level::Sum},
    {"++", Kind::Concat, Level::Sum},
    {"*", Kind::Multiply, Level::Product},
    {"/", Kind::Divide, Level::Product},
    {"%", Kind::Remainder, Level::Product},
    {"*%", Kind::WrapMultiply, Level::Product},
    {"as", Kind::Cast, Level::Cast},
    {"as%", Kind::WrapCast, Level::Cast},
    {"implies", Kind::Implies, Level::Implies, "==>"},
    {"or", Kind::Or, Level::Or, "||"},
    {"and", Kind::And, Level::And, "&&"},
});

Level tighter(Level level) { return static_cast<Level>(static_cast<int>(level) + 1); }

const Operator* operator_here(Reader& in) {
  const Token& token = in.peek();
  if (token.is_any(",", ")", ";", "]", "{", "}")) return nullptr;
  // `i++;` and `i--;` are for the statement to explain.
  if (token.is("++") && in.peek(1).is_any(";", "}", ")")) return nullptr;
  if (token.is("-") && in.peek(1).is("-") && in.peek(2).is_any(";", "}", ")")) return nullptr;
  for (const Operator& candidate : kOperators) {
    if (token.is(candidate.text)) return &candidate;
  }
  return nullptr;
}

Node operand(Reader& in, Level loosest);

Node prefixed(Reader& in) {
  const Token& token = in.peek();
  if (!token.is_any("-", "!", "~", "&")) {
    const auto foreign = slips::prefix(in);
    return foreign ? *foreign : postfix(in);
  }
  if (token.is("-") && in.peek(1).kind == TokenKind::Integer &&
      !in.peek(2).is_any(".", "[", "(", "?")) {
    return integer(in);
  }
  in.next();
  Kind kind = token.is("-") ? Kind::Neg : (token.is("!") ? Kind::Not : Kind::BitNot);
  if (token.is("&")) kind = in.accept("mut") ? Kind::Lend : Kind::Borrow;
  const Node subject = operand(in, Level::Prefix);
  return in.form(kind, in.since(token.span), {subject}, token.span);
}

bool chains(const Operator* next) {
  return next != nullptr && next->level == Level::Compare &&
         !is_one_of(next->kind, Kind::In, Kind::Is);
}

Node comparison(Reader& in, const Node& left, const Operator& first, const Span& at) {
  const Node right = comparand(in);
  if (!chains(operator_here(in)))
    return in.form(first.kind, in.since(left.span), {left, right}, at);
  Nodes parts = {left, in.atom(Kind::Word, at, keyword(first.kind)), right};
  for (const Operator* next = operator_here(in); chains(next); next = operator_here(in)) {
    if (parts.size() > 2 * kMaxDepth) {
      in.refuse({in.peek().span,
                 fmt::format("this chain is longer than the limit of {}", kMaxDepth),
                 "split it into several conditions"});
    }
    parts.push_back(in.atom(Kind::Word, in.next().span, keyword(next->kind)));
    parts.push_back(comparand(in));
  }
  return in.form(Kind::Chain, in.since(left.span), std::move(parts));
}

Node binary(Reader& in, const Node& left, const Operator& sign) {
  const Span at = in.peek().span;
  if (sign.ours.empty() || !slips::accept_for(in, sign.text, sign.ours)) in.next();
  if (sign.kind == Kind::Multiply && in.at("*") && in.peek().span.begin == at.end) {
    in.report({through(at, in.next().span), "there is no `**`",
               "multiply, shift with `1 << k`, or declare a function for the power"});
  }
  if (chains(&sign)) return comparison(in, left, sign, at);
  if (sign.kind == Kind::Is) {
    const Node constructor = path(in, "a constructor's name after `is`");
    if (in.at("(")) {
      const Span open = in.peek().span;
      in.skip_brackets();
      in.report({in.since(open), "`is` takes only a constructor's name",
                 "write `x is some`, and read a field as `x.value` or with `match`"});
    }
    return in.form(Kind::Is, in.since(left.span), {constructor, left}, at);
  }
  const Node right =
      sign.level == Level::Cast
          ? named_type(in, in.expect_name("an integer type's name"))
          : operand(in, sign.level == Level::Implies ? Level::Implies : tighter(sign.level));
  return in.form(sign.kind, in.since(left.span), {left, right}, at);
}

Node operand(Reader& in, Level loosest) {
  const auto nested = in.nest();
  Node left = prefixed(in);
  const Operator* last = nullptr;
  for (;;) {
    if (loosest <= Level::Compare) {
      if (const auto foreign = slips::after_operand(in, left)) left = *foreign;
    }
    const Operator* next = operator_here(in);
    if (next == nullptr || next->level < loosest) return left;
    const bool is_loose = is_one_of(next->level, Level::Iff, Level::Compare);
    if (last != nullptr && last->level == next->level && is_loose) {
      in.slip(left.span,
              fmt::format("`{}` can't follow `{}` without parentheses", next->text, last->text),
              "put the first of them in parentheses, or join two conditions with `&&`",
              fmt::format("({})", in.source(left)));
    }
    left = binary(in, left, *next);
    last = next;
  }
}

}  // namespace

Node expression(Reader& in) {
  if (in.peek().is_any("&&&", "|||")) return slips::bullets(in, std::nullopt);
  const Node value = claim(in);
  if (in.peek().is_any("&&&", "|||")) return slips::bullets(in, value);
  return in.at("?") ? slips::conditional(in, value) : value;
}

Node claim(Reader& in) {
  // A list of conditions may have its operator before the first as well.
  if (in.peek().is_any("&&", "||") && !in.peek(1).is("{")) in.next();
  return operand(in, Level::Iff);
}

Node expression_before(Reader& in, Follows follows) {
  const Setting context(in.follows, follows);
  const Node value = expression(in);
  if (follows != Follows::Block || !in.peek().is_any("=", "=>")) return value;
  slips::accept_for(in, in.peek().text, in.at("=") ? "==" : "==>");
  const auto nested = in.nest();
  expression_before(in, follows);
  return in.stand_in(value.span);
}

Node conjunct(Reader& in) { return operand(in, Level::Compare); }

Node comparand(Reader& in) { return operand(in, Level::BitOr); }

Node range_from(Reader& in, const Node& from) {
  if (!in.peek().is_any("..", "..=")) return from;
  const Token& dots = in.next();
  const Node to = comparand(in);
  return in.form(dots.is("..") ? Kind::Range : Kind::ClosedRange, in.since(from.span), {from, to},
                 dots.span);
}

}  // namespace b17::infix
