// Expressions as infix text, with no parentheses but those that the grammar needs.
#include <algorithm>
#include <array>

#include "b17/views.hpp"
#include "spelling/infix_writer.hpp"

namespace b17::infix {
namespace {

constexpr auto kOperators = std::to_array<Operator>({
    {Kind::Iff, "<==>", Precedence::Iff},
    {Kind::Implies, "==>", Precedence::Implies},
    {Kind::Or, "||", Precedence::Or},
    {Kind::And, "&&", Precedence::And},
    {Kind::Equal, "==", Precedence::Compare},
    {Kind::NotEqual, "!=", Precedence::Compare},
    {Kind::Less, "<", Precedence::Compare},
    {Kind::LessEqual, "<=", Precedence::Compare},
    {Kind::Greater, ">", Precedence::Compare},
    {Kind::GreaterEqual, ">=", Precedence::Compare},
    {Kind::In, "in", Precedence::Compare},
    {Kind::BitOr, "|", Precedence::BitOr},
    {Kind::BitXor, "^", Precedence::BitXor},
    {Kind::BitAnd, "&", Precedence::BitAnd},
    {Kind::ShiftLeft, "<<", Precedence::Shift},
    {Kind::ShiftRight, ">>", Precedence::Shift},
    {Kind::Add, "+", Precedence::Sum},
    {Kind::Subtract, "-", Precedence::Sum},
    {Kind::WrapAdd, "+%", Precedence::Sum},
    {Kind::WrapSubtract, "-%", Precedence::Sum},
    {Kind::Concat, "++", Precedence::Sum},
    {Kind::Multiply, "*", Precedence::Product},
    {Kind::Divide, "/", Precedence::Product},
    {Kind::Remainder, "%", Precedence::Product},
    {Kind::WrapMultiply, "*%", Precedence::Product},
    {Kind::Cast, "as", Precedence::Cast},
    {Kind::WrapCast, "as%", Precedence::Cast},
});

struct Spelt {
  Kind kind;
  std::string_view text;
};

constexpr auto kPrefixes = std::to_array<Spelt>({{Kind::Not, "!"},
                                                 {Kind::Neg, "-"},
                                                 {Kind::BitNot, "~"},
                                                 {Kind::Borrow, "&"},
                                                 {Kind::Lend, "&mut "}});

// The forms that are written like a call.
constexpr auto kFunctions = std::to_array<Spelt>({{Kind::Len, "len"},
                                                  {Kind::Last, "last"},
                                                  {Kind::Multiset, "multiset"},
                                                  {Kind::Msum, "msum"},
                                                  {Kind::Occurrences, "occurrences"},
                                                  {Kind::Rank, "rank"},
                                                  {Kind::Union, "union"},
                                                  {Kind::Diff, "diff"},
                                                  {Kind::Inter, "inter"},
                                                  {Kind::RotateLeft, "rotl"},
                                                  {Kind::RotateRight, "rotr"},
                                                  {Kind::Hash, "hash"},
                                                  {Kind::Old, "old"},
                                                  {Kind::Size, "size"},
                                                  {Kind::BitLength, "bit_length"},
                                                  {Kind::Tuple, ""}});

const Spelt* find_in(std::span<const Spelt> table, Kind kind) {
  const auto found = std::ranges::find(table, kind, &Spelt::kind);
  return found == table.end() ? nullptr : &*found;
}

Precedence tighter(Precedence level) {
  return static_cast<Precedence>(static_cast<int>(level) + 1);
}

Precedence precedence_of(const Node& node) {
  using enum Kind;
  const Kind kind = node.kind();
  if (const Operator* binary = find_operator(kind)) return binary->precedence;
  if (is_one_of(kind, Is, Contains, Forall, Exists, Chain)) return Precedence::Compare;
  if (kind == LetIn) return Precedence::Iff;
  const bool is_negative = kind == Integer && node.spelling().starts_with('-');
  if (is_negative || is_one_of(kind, Not, Neg, BitNot, Borrow, Lend, If, Match))
    return Precedence::Unary;
  return Precedence::Postfix;
}

// A constructor with no fields and a constant take no parentheses.
bool is_bare(const Node& application) {
  if (application.kind() != Kind::Apply || application.children().size() > 1) return false;
  const Term origin = application.origin();
  if (!origin) return true;
  if (origin.tree().spelling() == Spelling::Infix && !origin.written().starts_with('(')) {
    return !origin.written().ends_with(')');
  }
  return std::ranges::none_of(origin.tree().root().children(), [&](Term item) {
    return is_one_of(item.kind(), Kind::Spec, Kind::GhostFn) && item.head().text() != "const" &&
           view::Item(item).name.text() == application.children()[0].spelling();
  });
}

}  // namespace

const Operator* find_operator(Kind kind) {
  const auto* found = std::ranges::find(kOperators, kind, &Operator::kind);
  return found == kOperators.end() ? nullptr : found;
}

const Operator* find_operator(std::string_view symbol) {
  const auto* found = std::ranges::find(kOperators, symbol, &Operator::symbol);
  return found == kOperators.end() ? nullptr : found;
}

bool is_repeatable(const Node& node) {
  const bool is_call = node.kind() == Kind::Apply && !is_bare(node);
  return !is_call && !is_one_of(node.kind(), Kind::Call, Kind::Try) && !writes_place(node.kind()) &&
         std::ranges::all_of(node.children(), is_repeatable);
}

void collect_operands(const Node& node, Kind kind, Nodes& operands) {
  if (node.kind() != kind) return operands.push_back(node);
  for (const Node& operand : children_from(node, 1)) collect_operands(operand, kind, operands);
}

void Writer::expression(const Node& node, Precedence floor, bool is_last) {
  const bool reaches_right = is_one_of(node.kind(), Kind::Forall, Kind::Exists);
  if (precedence_of(node) >= floor && (is_last || !reaches_right)) return form(node, is_last);
  out_ += '(';
  form(node, true);
  out_ += ')';
}

void Writer::form(const Node& node, bool is_last) {
  if (node.kind() == Kind::Call) return call(node);
  if (!is_expression(node.kind())) return write(node);
  if (find_operator(node.kind()) != nullptr) return operation(node, is_last);
  if (const Spelt* prefix = find_in(kPrefixes, node.kind())) return prefixed(node, prefix->text);
  if (const Spelt* function = find_in(kFunctions, node.kind())) {
    out_ += function->text;
    return enclosed("(", children_from(node, 1), ")");
  }
  const Nodes& parts = node.children();
  const auto suffixed = [&](std::string_view suffix) {
    expression(parts[1], Precedence::Postfix);
    out_ += suffix;
  };
  const auto reversed = [&](std::string_view word) {
    expression(parts[2], Precedence::BitOr);
    out_ += word;
    expression(parts[1], Precedence::BitOr);
  };
  const auto end = [](const Node& bound) {
    return bound.kind() == Kind::Wildcard ? Node() : bound;
  };
  switch (as_expression(node.kind())) {
    using enum ExpressionKind;
    case Integer:
      return integer(node);
    case Variable:
      return name(node);
    case True:
    case False:
      out_ += node.spelling();
      return;
    case Steps:
      out_ += "steps";
      return;
    case Try:
      return suffixed("?");
    case MinOf:
      return suffixed(".min");
    case MaxOf:
      return suffixed(".max");
    case Field:
    case Get:
      suffixed(".");
      return write(parts[2]);
    case Replace:
      return enclosed("replace(&mut ", children_from(node, 1), ")");
    case Pop:
      return method(node, "pop");
    case Clone:
      return method(node, "clone");
    case Apply:
      return call(node);
    case Is:
      return reversed(" is ");
    case Contains:
      return reversed(" in ");
    case Idx:
    case Lookup:
      return index(parts[1], parts[2]);
    case Update:
    case SeqUpdate:
      suffixed("[");
      expression(parts[2]);
      return enclosed(" := ", children_from(node, 3), "]");
    case Take:
      return slice(parts[1], {}, parts[2]);
    case Drop:
      return slice(parts[1], parts[2], {});
    case Slice:
      return slice(parts[1], end(parts[2]), end(parts[3]));
    case VecNew:
    case VecLit:
    case SeqLit:
      return enclosed("[", children_from(node, 1), "]");
    case Repeat:
      out_ += '[';
      expression(parts[1]);
      return enclosed("; ", children_from(node, 2), "]");
    case SeqBuild:
    case SeqOver:
      return comprehension(node);
    case Text:
      return write(parts[1]);
    case IsetLit:
      return enclosed("iset{", children_from(node, 1), "}");
    case MapLit:
      return enclosed("map{", children_from(node, 1), "}");
    case IsetOf:
      out_ += "iset{";
      quantified(node);
      out_ += '}';
      return;
    case Forall:
    case Exists:
      out_ += node.kind() == Kind::Forall ? "forall " : "exists ";
      return quantified(node);
    case If:
      return choice(node);
    case Match:
      out_ += "match ";
      expression(parts[1]);
      open_brace();
      return enclosed(" ", children_from(node, 2), " }");
    default:
      fail_on_kind(node.kind(), "an expression that infix can spell");
  }
}

void Writer::prefixed(const Node& node, std::string_view symbol) {
  const Node& operand = node.children()[1];
  out_ += symbol;
  // `-5` is a literal, and `--` and `&&` would read as other tokens.
  const bool runs_together =
      (symbol == "-" && is_one_of(operand.kind(), Kind::Integer, Kind::Neg)) ||
      (symbol == "&" && is_one_of(operand.kind(), Kind::Borrow, Kind::Lend));
  if (runs_together) return enclosed("(", children_from(node, 1), ")");
  expression(operand, Precedence::Unary);
}

void Writer::operation(const Node& node, bool is_last) {
  if (node.kind() == Kind::And) {
    Nodes conjuncts;
    collect_operands(node, Kind::And, conjuncts);
    return conjunction(conjuncts, is_last);
  }
  const Operator& binary = *find_operator(node.kind());
  const Precedence level = binary.precedence;
  const bool groups_left =
      !is_one_of(level, Precedence::Iff, Precedence::Implies, Precedence::Compare);
  const bool groups_right = is_one_of(level, Precedence::Implies, Precedence::Or);
  expression(node.children()[1], groups_left ? level : tighter(level), false);
  out_.append(" ").append(binary.symbol).append(" ");
  expression(node.children()[2], groups_right ? level : tighter(level), is_last);
}

void Writer::call(const Node& node) {
  const std::size_t callee = node.kind() == Kind::Call ? 1 : 0;
  name(node.children()[callee]);
  if (!is_bare(node)) enclosed("(", children_from(node, callee + 1), ")");
}

void Writer::method(const Node& node, std::string_view method_name) {
  expression(node.children()[1], Precedence::Postfix);
  out_.append(".").append(method_name);
  enclosed("(", children_from(node, 2), ")");
}

void Writer::index(const Node& subject, const Node& key) {
  expression(subject, Precedence::Postfix);
  enclosed("[", {&key, 1}, "]");
}

void Writer::slice(const Node& subject, const Node& from, const Node& to) {
  expression(subject, Precedence::Postfix);
  out_ += '[';
  range(from, to, false);
  out_ += ']';
}

void Writer::choice(const Node& node) {
  const Nodes& parts = node.children();
  out_ += "if ";
  expression(parts[1]);
  open_brace();
  enclosed(" ", {&parts[2], 1}, " } else ");
  if (parts[3].kind() == Kind::If) return choice(parts[3]);
  enclosed("{ ", {&parts[3], 1}, " }");
}

void Writer::comprehension(const Node& node) {
  const Nodes& parts = node.children();
  enclosed("[", {&parts[2], 1}, " in ");
  if (node.kind() == Kind::SeqOver) {
    write(parts[1]);
  } else {
    out_ += '0';
    range({}, parts[1], false);
  }
  out_ += ']';
}

}  // namespace b17::infix
