// Other languages' expressions.
#include <fmt/format.h>

#include <map>
#include <string>
#include <vector>

#include "b17/support/text.hpp"
#include "b17/types.hpp"
#include "slips/slips.hpp"

namespace b17::infix::slips {
namespace {

// Reports all that was read since `start`, which we write as `ours`.
Node rewritten(Reader& in, const Span& start, std::string message, std::string ours) {
  std::string help = fmt::format("write {}", quote(ours));
  in.slip(in.since(start), std::move(message), std::move(help), std::move(ours));
  return in.stand_in(start);
}

std::string choice_text(Reader& in, const Node& condition, const Node& then,
                        const Node& otherwise) {
  return fmt::format("if {} {{ {} }} else {{ {} }}", in.source(condition), in.source(then),
                     in.source(otherwise));
}

Node barred(Reader& in) {
  const Span start = in.next().span;
  const Mistake closure{start, "there are no closures, and `|` opens no expression",
                        "write a loop or a named function, or in ghost code `forall x in s :: p`; "
                        "a length is `len(s)`"};
  if (!in.peek().is_name() && !in.peek().opens()) in.fail(closure);
  const Node subject = postfix(in);
  // A concatenation may stand between the bars too.
  while (in.peek().is_any("+", "++") && in.accept(in.peek().text)) postfix(in);
  const std::string_view inside = in.text(in.since(subject.span));
  const Token& after = in.peek(1);
  // In `|x| *x` the star clings to its operand alone, as a product's would not.
  const bool dereferences = after.is("*") && after.span.begin != in.peek().span.end &&
                            after.span.end == in.peek(2).span.begin;
  const bool has_body =
      !after.starts_line && (after.is_name() || after.is_any("(", "!")) &&
      !after.is_any("by", "then", "effects", "panics", "cost", "and", "or", "case");
  if (!in.at("|") || dereferences || has_body) in.fail(closure);
  in.next();
  return rewritten(in, start, "bars don't give a length", fmt::format("len({})", inside));
}

// Our form of `(e, pattern)`, after `matches!`.
std::string pattern_test(Reader& in) {
  const Token& opener = in.next();
  const Node subject = expression(in);
  in.expect(",", "and a pattern");
  const Span first = in.peek().span;
  while (!in.peek().closes() && !in.at_end()) {
    if (in.peek().opens()) {
      in.skip_brackets();
    } else {
      in.next();
    }
  }
  const std::string_view tested = in.text(in.since(first));
  in.close(opener, "a pattern");
  return fmt::format("(match {} {{ {} => true, _ => false }})", in.source(subject), tested);
}

Node macro(Reader& in) {
  const Token& name = in.next();
  const Span bang = in.next().span;
  const std::string message = fmt::format("there are no macros such as `{}!`", name.text);
  if (name.is_any("vec", "seq") && in.at("[")) {
    in.slip(through(name.span, bang), message, "write `[a, b]` or `[e; n]`", "");
    sequence(in);
    return in.stand_in(name.span);
  }
  if (name.is("matches")) return rewritten(in, name.span, message, pattern_test(in));
  const Nodes values = arguments(in);
  const auto value = [&](std::size_t index) { return in.source(values[index]); };
  std::string ours;
  if (name.is_any("assert", "debug_assert") && !values.empty()) {
    ours = fmt::format("assert {}", value(0));
  } else if (name.is_any("assert_eq", "assert_ne", "debug_assert_eq") && values.size() > 1) {
    ours = fmt::format("assert {} {} {}", as_operand(in, values[0]),
                       name.is("assert_ne") ? "!=" : "==", as_operand(in, values[1]));
  } else if (name.is_any("panic", "unreachable", "todo", "unimplemented")) {
    ours = values.empty() ? fmt::format("panic(\"{}\")", name.text)
                          : fmt::format("panic({})", value(0));
  } else if (name.is_any("println", "print") && values.size() == 2 && value(0) == R"("{}")") {
    ours = fmt::format("print({})", value(1));
  } else if (name.is("set")) {
    const std::string_view inside =
        values.empty() ? "" : in.text(through(values.front().span, values.back().span));
    ours = fmt::format("iset {{ {} }}", inside);
  } else {
    in.report({in.since(name.span), message,
               "`print(n)` prints an integer; other work takes a function"});
    return in.stand_in(name.span);
  }
  return rewritten(in, name.span, message, std::move(ours));
}

Node qualified(Reader& in) {
  const Token& owner = in.next();
  type_arguments(in);
  in.expect("::", "and a name");
  const Span prefix = in.since(owner.span);
  const Token& member = in.peek();
  const std::string message = "`::` is not part of a name";
  if (member.is_any("MAX", "MIN")) {
    in.next();
    const std::string_view sort = IntegerFormat::parse(owner.text) ? owner.text : "i64";
    return rewritten(in, owner.span, message,
                     fmt::format("{}.{}", sort, member.is("MAX") ? "max" : "min"));
  }
  const bool makes = member.is_any("new", "empty", "with_capacity", "from") && in.peek(1).is("(");
  if (makes && (owner.is_any("Vec", "Seq", "String", "Set", "Map", "Box") ||
                IntegerFormat::parse(owner.text))) {
    in.next();
    const Nodes values = arguments(in);
    std::string ours = owner.is("Set") ? "iset {}" : (owner.is("Map") ? "map {}" : "[]");
    if (values.size() == 1 && !member.is("with_capacity")) ours = as_operand(in, values.front());
    if (IntegerFormat::parse(owner.text)) ours = fmt::format("({} as {})", ours, owner.text);
    return rewritten(in, owner.span, message, std::move(ours));
  }
  if (!member.is_name()) in.expected("a name after `::`");
  in.slip(prefix, message,
          fmt::format("write {} alone: constructors and functions are named without their type",
                      quote(member.text)),
          "");
  const auto nested = in.nest();
  primary(in);
  return in.stand_in(owner.span);
}

}  // namespace

bool accept_for(Reader& in, std::string_view theirs, std::string_view ours) {
  if (!in.at(theirs)) return false;
  in.slip(in.next().span, fmt::format("expected `{}`, found `{}`", ours, theirs),
          fmt::format("write `{}`", ours), std::string(ours));
  return true;
}

std::string as_operand(Reader& in, const Node& node) {
  const bool is_tight = in.term(node).is_atom() || in.is_parenthesised(node) ||
                        is_one_of(in.kind(node), Kind::Apply, Kind::Method, Kind::Idx, Kind::Field,
                                  Kind::Get, Kind::Tuple, Kind::VecLit, Kind::Text, Kind::Slice);
  return is_tight ? std::string(in.source(node)) : fmt::format("({})", in.source(node));
}

std::string as_conjunct(Reader& in, const Node& node) {
  // A quantifier at its end would reach over what follows.
  const std::string_view text = in.source(node);
  const bool is_loose = is_one_of(in.kind(node), Kind::Iff, Kind::Implies, Kind::Or) ||
                        text.find("forall") != std::string_view::npos ||
                        text.find("exists") != std::string_view::npos;
  return is_loose && !in.is_parenthesised(node) ? fmt::format("({})", text) : std::string(text);
}

std::optional<Node> prefix(Reader& in) {
  const Token& token = in.peek();
  const bool negates = token.is("not") && in.peek(1).is_name() && !in.peek(1).starts_line &&
                       !in.peek(1).is_any("by", "effects", "panics", "cost");
  if (!negates && !token.is_any("|", "*", "++")) return std::nullopt;
  const auto nested = in.nest();
  if (token.is("|")) return barred(in);
  in.next();
  if (token.is("*")) {
    if (!starts_expression(in.peek()) && !in.at("*")) {
      in.fail({token.span, "expected an expression, found `*`", "write an operand before it"});
    }
    in.slip(token.span, "a borrow is used without `*`", "delete it: the name stands for the value",
            "");
    if (!prefix(in)) postfix(in);
    return in.stand_in(token.span);
  }
  if (token.is("++")) {
    return rewritten(in, token.span, "`++` joins two sequences",
                     fmt::format("{} += 1", in.source(comparand(in))));
  }
  return rewritten(in, token.span, "expected `!`, found `not`", "!" + as_operand(in, conjunct(in)));
}

std::optional<Node> named(Reader& in) {
  const Token& name = in.peek();
  const Token& next = in.peek(1);
  if (next.is("!") && in.peek(2).opens()) return macro(in);
  if (!name.is_name()) return std::nullopt;
  if (name.is("new") && next.is_name() && !next.starts_line && in.peek(2).is("[") &&
      !next.is_any("cost", "panics")) {
    in.next();
    in.next();
    const Token& opener = in.next();
    const Node length = expression(in);
    in.close(opener, "an operator");
    return rewritten(in, name.span, "there is no `new`",
                     fmt::format("[{}; {}]", next.is("bool") ? "false" : "0", in.source(length)));
  }
  if (next.is("::")) {
    const bool is_limit = IntegerFormat::parse(name.text) && in.peek(2).is_any("MAX", "MIN");
    const bool is_generic_call = in.peek(2).is("<") && !reading::is_upper(name.text.front());
    if (is_limit || (in.follows != Follows::DoubleColon && !is_generic_call)) return qualified(in);
  }
  if (next.is("{") && in.peek(2).is_name() && in.peek(3).is_any(":", ",") &&
      reading::is_upper(name.text.front()) && !in.peek(5).is_any("=", ":=")) {
    in.next();
    named_fields(in, name, expression);
    return in.stand_in(name.span);
  }
  return std::nullopt;
}

std::optional<Node> after_operand(Reader& in, const Node& left) {
  const Token& token = in.peek();
  if (token.is_any("!", "not") && in.peek(1).is("in")) {
    in.next();
    in.next();
    const Node whole = comparand(in);
    return rewritten(in, left.span, "`in` has no negated form",
                     fmt::format("!({} in {})", in.source(left), in.source(whole)));
  }
  if (token.is_any("..", "..=") && in.kind(left) == Kind::In && !in.is_parenthesised(left)) {
    in.next();
    const Node to = comparand(in);
    const Term test = in.term(left);
    const std::string_view element = in.text(through(left.span, before(test.head().span())));
    const std::string_view from = in.text({test.head().span().end, left.span.end, {}});
    return rewritten(in, left.span, "`in` takes a range only after `for`, `forall` or `exists`",
                     fmt::format("{} <= {} {} {}", trim(from), trim(element),
                                 token.is("..") ? "<" : "<=", in.source(to)));
  }
  if (token.is("<==")) in.fail({token.span, "there is no `<==`", "turn it round: `q ==> p`"});
  return std::nullopt;
}

Node conditional(Reader& in, const Node& condition) {
  const auto nested = in.nest();
  in.next();
  const Node then = expression(in);
  if (!in.accept(":")) in.expected("an operator", "a choice is `if c { a } else { b }`");
  const Node otherwise = expression(in);
  return rewritten(in, condition.span, "there is no `c ? a : b`",
                   choice_text(in, condition, then, otherwise));
}

Node bullets(Reader& in, const std::optional<Node>& first) {
  const Token& bullet = in.peek();
  const Span start = first ? first->span : bullet.span;
  const std::string_view ours = bullet.text.substr(1);
  std::vector<std::string> parts;
  if (first) parts.push_back(as_conjunct(in, *first));
  while (in.accept(bullet.text)) parts.push_back(as_conjunct(in, claim(in)));
  in.report({bullet.span,
             fmt::format("`{}` is not an operator", bullet.text),
             fmt::format("write `{}`, with parentheses around an operand that holds `==>` or a "
                         "quantifier",
                         ours),
             {replacing(in.since(start), join(parts, fmt::format(" {} ", ours)))}});
  return in.stand_in(start);
}

std::optional<Node> bare_set(Reader& in) {
  if (!in.at("{")) return std::nullopt;
  const auto closer = in.closer_of(0);
  if (!closer || (*closer > 1 && !starts_expression(in.peek(1)))) return std::nullopt;
  // Braces that end a condition are its block, and an operand is missing before them.
  const Token& after = in.peek(*closer + 1);
  const bool goes_on = (after.kind == TokenKind::Symbol && !after.is("}")) ||
                       after.is_any("requires", "ensures", "invariant", "decreases");
  if (in.peek(*closer - 1).is_any(";", "}") || (in.follows != Follows::Anything && !goes_on)) {
    return std::nullopt;
  }
  const Token& opener = in.next();
  in.until_closed(opener, [&] { expression(in); });
  return rewritten(in, opener.span, "braces alone are not a set",
                   fmt::format("iset {}", in.text(in.since(opener.span))));
}

void argument_name(Reader& in, const Token& callee, std::size_t index) {
  const Token& name = in.peek();
  if (!name.is_name() || !in.peek(1).is_any(":", ":=", "=")) return;
  in.next();
  in.next();
  Mistake mistake{name.span, "an argument takes no name",
                  "give the values alone, in the order of the declaration"};
  const auto known = in.fields_of.find(callee.text);
  if (known != in.fields_of.end() && index < known->second.size() &&
      known->second[index] == name.text) {
    mistake.suggestions = {replacing(through(name.span, before(in.peek().span)), "")};
  }
  in.report(std::move(mistake));
}

void named_fields(Reader& in, const Token& constructor, Node (*part)(Reader&)) {
  const Span gap = in.gap();
  const Token& opener = in.next();
  std::map<std::string_view, std::string_view> given;
  bool has_rest = false;
  std::string base;  // of `..p`, which gives the fields that are left out
  in.until_closed(opener, [&] {
    has_rest = in.accept("..");
    if (has_rest && !in.peek().closes()) base = as_operand(in, part(in));
    if (has_rest) return;
    const Token& field = in.expect_name("a field's name");
    given[field.text] = in.accept(":") ? in.source(part(in)) : field.text;
  });
  Mistake mistake{in.since(opener.span), "a constructor's fields go in parentheses, without names",
                  fmt::format("write `{}(…)`, in the order of its declaration", constructor.text)};
  // Only the declaration tells the order.
  if (const auto known = in.fields_of.find(constructor.text); known != in.fields_of.end()) {
    std::vector<std::string> parts;
    for (const std::string_view field : known->second) {
      if (given.contains(field)) {
        parts.emplace_back(given[field]);
      } else if (has_rest) {
        parts.push_back(base.empty() ? "_" : fmt::format("{}.{}", base, field));
      }
    }
    if (parts.size() == known->second.size() && given.size() <= parts.size()) {
      mistake.suggestions = {replacing(in.since(gap), fmt::format("({})", join(parts, ", ")))};
    }
  }
  in.report(std::move(mistake));
}

void type_arguments(Reader& in) {
  if (!in.at("::") || !in.peek(1).is("<")) return;
  const Span start = in.next().span;
  in.next();
  do {
    type(in);
  } while (in.accept(","));
  if (!in.accept_closing_angle()) in.expected("`,` or `>`");
  in.slip(in.since(start), "type arguments are always inferred",
          "delete them; where nothing fixes one, give a variable its type", "");
}

Node if_then(Reader& in, const Span& start, const Node& condition) {
  in.next();
  const Node then = expression(in);
  in.expect("else", "and the other value");
  const Node otherwise = expression(in);
  in.slip(in.since(start), "an `if` has braces, and no `then`", "write `if c { a } else { b }`",
          choice_text(in, condition, then, otherwise));
  return in.stand_in(start);
}

}  // namespace b17::infix::slips
