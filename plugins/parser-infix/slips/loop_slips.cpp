// Other languages' loops.
#include <fmt/format.h>

#include <string>
#include <utility>

#include "slips/slips.hpp"

namespace b17::infix::slips {
namespace {

// What follows a loop's head, as it is written.
struct LoopText {
  std::string clauses;      // each after a space
  std::string_view inside;  // of the body's braces
};

LoopText loop_text(Reader& in) {
  LoopText text;
  while (in.peek().is_any("invariant", "decreases")) {
    text.clauses += fmt::format(" {}", clause_text(in));
  }
  const std::string_view body = in.source(block(in, "the loop's body"));
  text.inside = body.substr(1, body.size() - 2);
  return text;
}

Mistake uneven_count(const Span& head) {
  return {head, "a `for` loop counts up by one", "to count down or in steps, use `while`"};
}

// The rest of a loop that counts from just below `top` down to `bottom`. The braces around its
// repair end the counter's scope where the `for` would have.
Node counting_down(Reader& in, const Span& start, std::string_view name, std::string_view top,
                   const Node& bottom) {
  Mistake mistake = uneven_count(in.since(start));
  const LoopText loop = loop_text(in);
  mistake.suggestions = {replacing(
      in.since(start), fmt::format("{{ var {0} = {1}; while {0} > {2}{3} {{ {0} -= 1;{4}}} }}",
                                   name, top, in.source(bottom), loop.clauses, loop.inside))};
  in.report(std::move(mistake));
  return in.stand_in(start);
}

// `i := a to b`, or `downto`.
Node dafny_loop(Reader& in, const Span& start) {
  const Token& name = in.next();
  in.next();
  const Node from = comparand(in);
  if (!in.peek().is_any("to", "downto")) {
    in.expected("a range", "write `for i in a..b`; to count down, use `while`");
  }
  const bool goes_up = in.next().is("to");
  const Node to = expression_before(in, Follows::Block);
  if (!goes_up) return counting_down(in, start, name.text, in.source(from), to);
  in.slip(in.since(name.span), "a `for` loop takes a range", "write `for i in a..b`",
          fmt::format("{} in {}..{}", name.text, in.source(from), in.source(to)));
  return rest_of_loop(in, Kind::For, start, {});
}

// Whether `i in (a..b).rev()` or `i in (a..b).step_by(k)` is here.
bool starts_adapted_range(Reader& in) {
  if (!in.peek(1).is("in") || !in.peek(2).is("(")) return false;
  const auto closer = in.closer_of(2);
  if (!closer || !in.peek(*closer + 1).is(".") || !in.peek(*closer + 2).is_any("rev", "step_by")) {
    return false;
  }
  for (std::size_t ahead = 3; ahead < *closer; ++ahead) {
    if (in.peek(ahead).is_any("..", "..=")) return true;
    if (in.peek(ahead).opens()) ahead = in.closer_of(ahead).value_or(*closer);
  }
  return false;
}

Node adapted_range(Reader& in, const Span& start) {
  const std::string_view name = in.next().text;
  in.next();
  const Token& opener = in.next();
  const Node from = comparand(in);
  const bool is_closed = in.accept("..=");
  if (!is_closed) in.expect("..", "in the range");
  const Node to = comparand(in);
  in.close(opener, "an operator");
  in.next();
  const bool is_reversed = in.next().is("rev");
  if (!in.at("(")) in.expected("`(`");
  const Nodes steps = arguments(in);
  if (in.at(".")) in.fail(uneven_count(in.since(start)));
  if (is_reversed) {
    return counting_down(in, start, name,
                         fmt::format("{}{}", in.source(to), is_closed ? " + 1" : ""), from);
  }
  Mistake mistake = uneven_count(in.since(start));
  const LoopText loop = loop_text(in);
  // A `continue` would miss the step.
  if (steps.size() == 1 && loop.inside.find("continue") == std::string_view::npos) {
    mistake.suggestions = {
        replacing(in.since(start),
                  fmt::format("{{ var {0} = {1}; while {0} {2} {3}{4} {{{5}{0} += {6}; }} }}", name,
                              in.source(from), is_closed ? "<=" : "<", in.source(to), loop.clauses,
                              loop.inside, in.source(steps.front())))};
  }
  in.report(std::move(mistake));
  return in.stand_in(start);
}

// `(i, &x) in v.iter().enumerate()`, `&x in v` and `(a, b) in pairs`.
Node patterned_loop(Reader& in, const Span& start) {
  const Span first = in.peek().span;
  std::string names;
  if (in.at("(")) {
    in.skip_brackets();
    names = in.text(in.since(first)).substr(1, in.gap().end - first.begin - 2);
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
      in.since(first), "a `for` loop binds plain names",
      "write `for x in s`, or `for i, x in s` for the index too; take a tuple apart with `let`"};
  const bool has_several = names.find(',') != std::string::npos;
  if (counts == has_several) {
    mistake.suggestions = {
        replacing(in.since(first), fmt::format("{} in {}", names, source.written()))};
  }
  const LoopText loop = loop_text(in);
  if (has_several && !counts) {
    mistake.suggestions = {replacing(
        in.since(first), fmt::format("parts in {}{} {{ let ({}) = parts;{}}}", source.written(),
                                     loop.clauses, names, loop.inside))};
  }
  in.report(std::move(mistake));
  return in.stand_in(start);
}

}  // namespace

std::optional<Node> for_loop(Reader& in, const Span& start) {
  if (in.peek().is_name() && in.peek(1).is_any(":=", "=")) return dafny_loop(in, start);
  if (starts_adapted_range(in)) return adapted_range(in, start);
  if (!in.peek().is_any("(", "&")) return std::nullopt;
  if (!in.at("(") || !in.peek(1).is_any("let", "var", "int")) return patterned_loop(in, start);
  const Span opener = in.peek().span;
  in.skip_brackets();
  in.report(
      {in.since(opener), "a `for` loop takes a range", "write `for i in a..b`, or use `while`"});
  return rest_of_loop(in, Kind::For, start, {});
}

Node while_let(Reader& in, const Span& start) {
  const auto [bound, subject] = let_condition(in);
  Mistake mistake{
      in.since(start), "there is no `while let`",
      "write `while len(v) > 0 { let x = v.pop(); … }`, or `match` inside `while true`"};
  const LoopText loop = loop_text(in);
  const Term call = in.term(subject);
  const Term taken = in.term(bound);
  // Our `pop` gives the element itself.
  const bool pops = call.kind() == Kind::Method && call[2].text() == "pop" &&
                    taken.kind() == Kind::Pattern && taken.size() == 2;
  const std::string ours =
      pops ? fmt::format("while len({}) > 0{} {{ let {} = {};{}}}", call[1].written(), loop.clauses,
                         taken[1].written(), in.source(subject), loop.inside)
           : fmt::format("while true{} {{ match {} {{ {} => {{{}}} _ => {{ break; }} }} }}",
                         loop.clauses, in.source(subject), in.source(bound), loop.inside);
  mistake.suggestions = {replacing(in.since(start), ours)};
  in.report(std::move(mistake));
  return in.stand_in(start);
}

void misplaced_range(Reader& in, const Token& opener, const Node& from) {
  const Node range = range_from(in, from);
  Mistake mistake{
      range.span, "a range is not a value",
      "write `for i in a..b` with no parentheses; to count down or in steps, use `while`"};
  if (in.at(")") && !in.peek(1).is(".")) {
    mistake.suggestions = {
        replacing(through(opener.span, in.peek().span), std::string(in.source(range)))};
  }
  in.fail(std::move(mistake));
}

}  // namespace b17::infix::slips
