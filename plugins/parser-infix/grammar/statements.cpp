// Blocks, and the statements that end with a `;`.
#include <fmt/format.h>

#include <array>
#include <utility>

#include "grammar/grammar.hpp"
#include "slips/slips.hpp"

namespace b17::infix {
namespace {

constexpr auto kCompounds =
    std::to_array<std::pair<std::string_view, Kind>>({{"+=", Kind::Add},
                                                      {"-=", Kind::Subtract},
                                                      {"*=", Kind::Multiply},
                                                      {"/=", Kind::Divide},
                                                      {"%=", Kind::Remainder},
                                                      {"&=", Kind::BitAnd},
                                                      {"|=", Kind::BitOr},
                                                      {"^=", Kind::BitXor},
                                                      {"<<=", Kind::ShiftLeft},
                                                      {">>=", Kind::ShiftRight},
                                                      {"+%=", Kind::WrapAdd},
                                                      {"-%=", Kind::WrapSubtract},
                                                      {"*%=", Kind::WrapMultiply}});

// Reads one statement that has begun at `start_`.
class Simple {
 public:
  Simple(Reader& in, bool is_arm) : in_(in), start_(in.peek().span), is_arm_(is_arm) {}

  Node read() {
    const Token& word = in_.peek();
    if (word.is_any("let", "var", "ghost")) return declaration();
    if (word.is("return")) return leaving();
    if (word.is("assert") && !starts_macro()) return assertion();
    if (word.is_any("break", "continue")) {
      in_.next();
      return ended(word.is("break") ? Kind::Break : Kind::Continue, {}, "the jump");
    }
    if (word.is_any("forall", "obtain")) {
      in_.next();
      const Node bound = binders(in_, word);
      const Node body = expression(in_);
      return ended(word.is("forall") ? Kind::ForallStmt : Kind::Obtain, {bound, body},
                   "the statement");
    }
    if (word.is("reveal")) return revelation();
    if (const auto foreign = slips::statement(in_)) return *foreign;
    return assignment_or_call();
  }

 private:
  // `assert!(p)` is Rust's, and must not be read as a claim that `p` is false.
  bool starts_macro() {
    return in_.peek(1).is("!") && in_.peek(1).span.begin == start_.end && in_.peek(2).is("(");
  }

  bool at_end_of_arm() { return is_arm_ && in_.peek().is_any(",", "}"); }

  Node ended(Kind kind, Nodes operands, std::string_view what) {
    if (!at_end_of_arm()) in_.expect_semicolon(what);
    return in_.form(kind, in_.since(start_), std::move(operands));
  }

  Node declaration() {
    const bool is_ghost = in_.accept("ghost");
    if (!in_.peek().is_any("let", "var")) {
      in_.expected("`let`, `var` or `if` after `ghost`",
                   "a write to a ghost variable needs no `ghost`; put a ghost loop in a lemma");
    }
    const Token& word = in_.next();
    if (in_.peek().is_any("mut", "ghost")) {
      const bool says_ghost = in_.accept("ghost");
      const bool writable = in_.accept("mut") || word.is("var");
      const std::string ours =
          fmt::format("{}{}", says_ghost && !is_ghost ? "ghost " : "", writable ? "var" : "let");
      const Span words = in_.since(word.span);
      in_.slip(words, fmt::format("expected `{}`, found {}", ours, quote(in_.text(words))),
               "`let` binds a name for good, and `var` one that can be written", ours);
    }
    const Node bound = pattern(in_);
    const Node sort = in_.at(":") && !in_.peek(1).is("|") && in_.accept(":")
                          ? type(in_)
                          : in_.atom(Kind::InferredType, in_.gap());
    if (const auto foreign = slips::declaration(in_, start_, bound)) return *foreign;
    if (!slips::accept_for(in_, ":=", "=")) in_.expect("=", "and a value");
    Nodes parts = {bound, sort, expression(in_)};
    if (in_.at("else")) return slips::let_else(in_, start_, bound, parts.back());

    const bool is_mutable = word.is("var");
    if (in_.kind(bound) == Kind::Name) {
      const Kind ghost = is_mutable ? Kind::GhostLetMut : Kind::GhostLet;
      const Kind runtime = is_mutable ? Kind::LetMut : Kind::Let;
      return ended(is_ghost ? ghost : runtime, std::move(parts), "the declaration");
    }
    if (is_mutable) parts.push_back(in_.atom(Kind::Word, before(word.span), "mut"));
    return ended(is_ghost ? Kind::GhostUnpack : Kind::Unpack, std::move(parts), "the declaration");
  }

  Node leaving() {
    in_.next();
    Nodes values;
    while (!in_.peek().is_any(";", "}", ",")) {
      values.push_back(expression(in_));
      if (!in_.at(",") || (is_arm_ && (in_.peek(1).is("}") || starts_arm(in_, 1)))) break;
      in_.next();
    }
    return ended(Kind::Return, std::move(values), "the `return`");
  }

  Node assertion() {
    in_.next();
    const Node fact = expression(in_);
    if (in_.peek().is_any("=", "=>")) {
      slips::accept_for(in_, in_.peek().text, in_.at("=") ? "==" : "==>");
      expression(in_);
    }
    if (in_.at(",") && in_.peek(1).kind == TokenKind::String) {
      const Span comma = in_.next().span;
      in_.slip(through(comma, in_.next().span), "an `assert` takes no message",
               "delete it: the claim is proved, and never runs", "");
    }
    if (in_.at("by") && in_.peek(1).is("(")) {
      const Span gap = in_.gap();
      const Span word = in_.next().span;
      in_.skip_brackets();
      in_.slip(in_.at("{") ? in_.since(word) : in_.since(gap), "`by` names no prover",
               "delete it: bits and nonlinear arithmetic need no hint", in_.at("{") ? "by" : "");
      if (!in_.at("{")) return ended(Kind::Assert, {fact}, "the `assert`");
    } else if (!in_.accept("by")) {
      return ended(Kind::Assert, {fact}, "the `assert`");
    }
    Nodes parts = statements(in_, "the proof");
    parts.insert(parts.begin(), fact);
    return in_.form(Kind::AssertBy, in_.since(start_), std::move(parts));
  }

  Node revelation() {
    in_.next();
    Nodes names;
    const auto read_name = [&] { names.push_back(path(in_, "an opaque function's name")); };
    if (in_.at("(") && !in_.peek(1).closes()) {
      in_.until_closed(in_.next(), read_name);
    } else {
      do {
        read_name();
      } while (!at_end_of_arm_list() && in_.accept(",") && !in_.at(";"));
    }
    return ended(Kind::Reveal, std::move(names), "the `reveal`");
  }

  bool at_end_of_arm_list() {
    return at_end_of_arm() && (in_.peek(1).is("}") || starts_arm(in_, 1));
  }

  Node assignment_or_call() {
    if (!starts_expression(in_.peek()) && !in_.peek().is_any("*", "|", "++", "assert")) {
      in_.expected("a statement");
    }
    const Node left = expression(in_);
    if (in_.accept("=") || slips::accept_for(in_, ":=", "=")) {
      const Node value = expression(in_);
      return ended(Kind::Set, {left, value}, "the assignment");
    }
    for (const auto& [text, kind] : kCompounds) {
      if (!in_.at(text)) continue;
      const Node sign = in_.atom(Kind::Word, in_.next().span, keyword(kind));
      const Node value = expression(in_);
      return ended(Kind::Compound, {sign, left, value}, "the assignment");
    }
    if (in_.at("}") || at_end_of_arm()) {
      const Node open = in_.form(Kind::Do, left.span, {left});
      const Span last = in_.at(",") ? in_.peek().span : left.span;
      in_.open_ends.emplace(open.id, OpenEnd{left.span, is_arm_, last.end});
      return open;
    }
    if (const auto foreign = slips::after_place(in_, left)) return *foreign;
    if (in_.kind(left) == Kind::Equal && !in_.is_parenthesised(left) && in_.at(";")) {
      in_.slip(in_.term(left).head().span(), "this comparison's value is not used",
               "assign with `=`, or claim it with `assert`", "=");
    }
    return ended(Kind::Do, {left}, "the statement");
  }

  Reader& in_;
  Span start_;
  bool is_arm_;
};

Node any_statement(Reader& in, bool is_arm) {
  const auto nested = in.nest();
  const Token& word = in.peek();
  if (word.is("{")) return block(in, "the block");
  if (word.is("if") || (word.is("ghost") && in.peek(1).is("if"))) return if_statement(in);
  if (word.is("match")) return match_statement(in);
  if (word.is("while")) return while_loop(in);
  if (word.is("for")) return for_loop(in);
  return Simple(in, is_arm).read();
}

}  // namespace

Node statement(Reader& in, bool is_arm) {
  const std::size_t start = in.index();
  const Span first = in.peek().span;
  try {
    return any_statement(in, is_arm);
  } catch (const Abandoned&) {
    if (in.is_stopped()) throw;
  }
  skip_statement(in, start);
  return in.stand_in(first);
}

Nodes statements(Reader& in, std::string_view of) {
  if (!in.at("{")) in.expected(fmt::format("`{{` to open {}", of));
  const Token& opener = in.next();
  const Setting inside(in.follows, Follows::Anything);
  slips::inner_clauses(in, opener);
  Nodes parts;
  while (!in.at("}")) {
    if (in.at_end() || starts_item(in)) fail_unclosed(in, opener);
    if (!in.accept(";")) parts.push_back(statement(in));
  }
  const Token& closer = in.next();
  if (!in.misaligned && closer.indent < opener.indent) in.misaligned = {opener.span, closer.span};
  return parts;
}

Node block(Reader& in, std::string_view of) {
  const Span start = in.peek().span;
  Nodes parts = statements(in, of);
  return in.form(Kind::Block, in.since(start), std::move(parts));
}

}  // namespace b17::infix
