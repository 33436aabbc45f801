// Other languages' ways to take a value apart.
#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "b17/support/text.hpp"
#include "slips/slips.hpp"

namespace b17::infix::slips {
namespace {

constexpr std::string_view kNoRanges = "a pattern can't be a range";
constexpr std::string_view kRangeAdvice = "test with `if a <= x <= b`";

bool is_range(Term pattern) { return is_one_of(pattern.kind(), Kind::Range, Kind::ClosedRange); }

bool has_range(Reader& in, const Arm& arm) {
  return std::ranges::any_of(arm.patterns,
                             [&](const Node& each) { return is_range(in.term(each)); });
}

bool is_plain(Reader& in, const Arm& arm) {
  return !arm.guard && arm.patterns.size() == 1 && !has_range(in, arm);
}

// The constructor or the literal that a pattern asks for; empty if it may fit anything. No name is
// resolved yet, so a lone name is judged by its look.
std::string_view head_of(Term pattern) {
  if (pattern.kind() == Kind::Pattern) return pattern[0].text();
  if (!pattern.is_atom()) return {};
  const std::string_view text = pattern.text();
  const bool is_fixed =
      pattern.kind() == Kind::Integer || text == "none" || reading::is_upper(text.front());
  return is_fixed ? text : std::string_view();
}

// Whether `later` fits all that `pattern` does, and binds nothing that `pattern` doesn't.
bool covers(Term later, Term pattern) {
  if (later.kind() == Kind::Wildcard || later.written() == pattern.written()) return true;
  return later.kind() == Kind::Pattern && head_of(later) == head_of(pattern) &&
         std::ranges::all_of(later.children(1),
                             [](Term part) { return part.kind() == Kind::Wildcard; });
}

// The arm that is taken when the first one's test fails, if that is always the same one.
const Arm* fallback(Reader& in, std::span<const Arm> arms) {
  const Term pattern = in.term(arms.front().patterns.front());
  const std::string_view head = has_range(in, arms.front()) ? "" : head_of(pattern);
  for (const Arm& later : arms.subspan(1)) {
    const Term other = in.term(later.patterns.front());
    if (is_plain(in, later) && covers(other, pattern)) return &later;
    const bool is_apart = later.patterns.size() == 1 && !head.empty() && !head_of(other).empty() &&
                          head_of(other) != head;
    if (!is_apart) break;
  }
  return nullptr;
}

std::string in_braces(Reader& in, const Node& body) {
  const std::string_view text = in.source(body);
  if (text.starts_with('{')) return std::string(text);
  // What may be the function's value is left open, to be given its `return`.
  const bool is_value =
      !is_statement(in.kind(body)) || (in.kind(body) == Kind::Do && in.returns_values);
  const bool is_ended = is_value || text.ends_with(';') || text.ends_with('}');
  return fmt::format("{{ {}{} }}", text, is_ended ? "" : ";");
}

// What an arm of ranges and literals asks of the subject; empty if that can't be read twice.
std::string range_test(Reader& in, const Node& subject, const Arm& arm) {
  const std::string_view value = in.source(subject);
  if (arm.guard || value.find('(') != std::string_view::npos) return {};
  std::vector<std::string> tests;
  for (const Node& each : arm.patterns) {
    const Term pattern = in.term(each);
    if (!is_range(pattern) && pattern.kind() != Kind::Integer) return {};
    tests.push_back(is_range(pattern) ? fmt::format("{} <= {} {} {}", pattern[1].written(), value,
                                                    pattern.kind() == Kind::Range ? "<" : "<=",
                                                    pattern[2].written())
                                      : fmt::format("{} == {}", value, pattern.written()));
  }
  return join(tests, " || ");
}

// The first arm has a guard or a range, which becomes an `if` inside it.
void report_test(Reader& in, const Node& subject, std::span<const Arm> arms) {
  const Arm& arm = arms.front();
  const Node& pattern = arm.patterns.front();
  const bool by_range = has_range(in, arm) || !arm.guard;
  Mistake mistake = by_range
                        ? Mistake{pattern.span, std::string(kNoRanges), std::string(kRangeAdvice)}
                        : Mistake{arm.guard->span, "an arm has no guard",
                                  "test inside the arm: `some(x) => if c { … } else { … }`"};
  const std::string test =
      by_range ? range_test(in, subject, arm) : std::string(in.source(*arm.guard));
  const Arm* other = fallback(in, arms);
  if (other != nullptr && !test.empty() && (by_range || arm.patterns.size() == 1)) {
    const std::string_view left = by_range ? "_" : in.source(pattern);
    const bool fits_all =
        by_range || (in.term(pattern).is_atom() && head_of(in.term(pattern)).empty());
    const bool absorbs =
        other == &arms[1] && (fits_all || left == in.source(other->patterns.front()));
    mistake.suggestions = {
        replacing(through(arm.whole.span, (absorbs ? *other : arm).whole.span),
                  fmt::format("{} => if {} {} else {}", left, test, in_braces(in, arm.body),
                              in_braces(in, other->body)))};
  }
  in.report(std::move(mistake));
}

void report_alternatives(Reader& in, const Arm& arm) {
  constexpr std::size_t kMostCopies = 32;
  Mistake mistake{arm.patterns.front().span, "an arm has one pattern",
                  "write an arm for each, or end with `_`"};
  if (arm.patterns.size() <= kMostCopies) {
    std::vector<std::string> copies;
    for (const Node& each : arm.patterns) {
      copies.push_back(fmt::format("{} => {}", in.source(each), in.source(arm.body)));
    }
    mistake.suggestions = {replacing(arm.whole.span, join(copies, ", "))};
  }
  in.report(std::move(mistake));
}

}  // namespace

void arms(Reader& in, const Node& subject, std::span<const Arm> read) {
  for (; !read.empty(); read = read.subspan(1)) {
    const Arm& arm = read.front();
    if (arm.guard || has_range(in, arm)) {
      report_test(in, subject, read);
    } else if (arm.patterns.size() > 1) {
      report_alternatives(in, arm);
    }
  }
}

std::optional<Node> range_pattern(Reader& in) {
  const bool is_literal = is_one_of(in.peek().kind, TokenKind::Integer, TokenKind::Character);
  if (!is_literal || !in.peek(1).is_any("..", "..=")) return std::nullopt;
  const Node from = integer(in);
  const Kind kind = in.next().is("..") ? Kind::Range : Kind::ClosedRange;
  const Node to = integer(in);
  return in.form(kind, in.since(from.span), {from, to});
}

void nested_range(Reader& in) {
  in.fail({in.peek().span, std::string(kNoRanges), std::string(kRangeAdvice)});
}

Node bare_cases(Reader& in, const Span& start) {
  const Span first = in.peek().span;
  std::vector<std::string> cases;
  while (in.accept("case")) {
    const Node bound = pattern(in);
    in.expect("=>", "after the pattern");
    expression(in);
    cases.emplace_back(in.text(in.since(bound.span)));
  }
  in.report({first,
             "arms stand in braces, with no `case`",
             "write `match e { some(x) => a, none => b }`",
             {replacing(in.since(first), fmt::format("{{ {} }}", join(cases, ", ")))}});
  return in.stand_in(start);
}

std::pair<Node, Node> let_condition(Reader& in) {
  in.next();
  const Node bound = pattern(in);
  in.expect("=", "after the pattern");
  return {bound, expression_before(in, Follows::Block)};
}

Node if_let(Reader& in, const Span& start, Node (*body)(Reader&, std::string_view)) {
  const auto nested = in.nest();
  const auto [bound, subject] = let_condition(in);
  const Span head = in.since(start);
  const Node then = body(in, "the branch");
  std::string_view otherwise = "{}";
  if (in.accept("else")) {
    const bool goes_on = in.at("if");
    otherwise = in.source(!goes_on ? body(in, "the `else` branch")
                                   : (body == block ? if_statement(in) : primary(in)));
  }
  const std::string ours = fmt::format("match {} {{ {} => {}, _ => {} }}", in.source(subject),
                                       in.source(bound), in.source(then), otherwise);
  in.report({head,
             "there is no `if let`",
             "write `match e { some(x) => { … } _ => { … } }`",
             {replacing(in.since(start), ours)}});
  return in.stand_in(start);
}

Node let_else(Reader& in, const Span& start, const Node& bound, const Node& subject) {
  Mistake mistake{in.next().span, "there is no `let … else`", "use `match`, or `?`"};
  const Node otherwise = block(in, "the `else` branch");
  in.accept(";");
  // The rest of the block is where the names are bound.
  if (const auto closer = in.closer_around(0)) {
    const std::uint32_t end = in.peek(*closer).span.begin;
    mistake.suggestions = {
        {start.begin, end,
         fmt::format("match {} {{ {} => {{{}}} _ => {} }} ", in.source(subject), in.source(bound),
                     in.text({in.gap().end, end, {}}), in.source(otherwise))}};
  }
  in.report(std::move(mistake));
  return in.stand_in(start);
}

}  // namespace b17::infix::slips
