// Other languages' ways to open a quantifier.
#include <fmt/format.h>

#include <string>

#include "b17/support/text.hpp"
#include "slips/slips.hpp"

namespace b17::infix::slips {
namespace {

constexpr std::string_view kQuantifierForms =
    "write `forall i in a..b :: p`, `forall x in s :: p` or `forall i: int :: guard ==> p`";

void binder_guard(Reader& in, const Token& word) {
  const Span start = in.next().span;
  const Node guard = expression(in);
  if (!in.accept("::")) {
    in.fail({start, "expected `::`, found `|`",
             "write `forall i :: guard ==> p`; to use a lemma for all values, `forall i in a..b :: "
             "lemma(i);`"});
  }
  in.slip(in.since(start), "a quantifier has no `|` before a guard",
          "write `forall i :: guard ==> p`, `exists i :: guard && p`, or `forall i in a..b :: p`",
          fmt::format(":: {} {}", as_conjunct(in, guard), word.is("forall") ? "==>" : "&&"));
}

[[noreturn]] void braced_body(Reader& in, const Token& word) {
  const Span opener = in.peek().span;
  Mistake mistake{opener, "a quantifier's body follows `::`, with no braces",
                  std::string(kQuantifierForms)};
  if (const auto closer = in.closer_of(0)) {
    const Span end = in.peek(*closer).span;
    const std::string_view body = trim(in.text({opener.end, end.begin, {}}));
    const std::string ours = fmt::format("{} :: {}", in.text(in.since(word.span)), body);
    const bool goes_on = in.peek(*closer + 1).is_any("&&", "||", "==>", "<==>", "==", "!=");
    mistake.suggestions = {
        replacing(through(word.span, end), goes_on ? fmt::format("({})", ours) : ours)};
  }
  in.fail(std::move(mistake));
}

}  // namespace

void enclosed_binders(Reader& in) {
  const Span gap = in.gap();
  const Token& opener = in.next();
  const std::string_view closer = opener.is("|") ? "|" : ")";
  const Span first = in.peek().span;
  do {
    in.expect_name("a name to bind");
    if (in.accept(":")) type(in);
  } while (in.accept(",") && !in.at(closer));
  const std::string_view names = in.text(in.since(first));
  in.expect(closer, "after the names that are bound");
  in.accept("::");
  in.report({in.since(opener.span),
             fmt::format("a quantifier's names stand between no {}",
                         opener.is("|") ? "bars" : "parentheses"),
             "write `forall i: int :: p`",
             {replacing(in.since(gap), fmt::format(" {} ::", names))}});
}

bool typed_range(Reader& in) {
  if (!in.at(":")) return false;
  if (in.peek(1).kind == TokenKind::Integer) {
    in.slip(in.next().span, "a range follows `in`", std::string(kQuantifierForms), " in");
    return true;
  }
  if (!in.peek(1).is_name() || !in.peek(2).is("in")) return false;
  const Span colon = in.next().span;
  in.next();
  in.slip(in.since(colon), "a name with a range takes no type",
          "delete it: over a range it is an `int`, and over a sequence an element", "");
  return in.accept("in");
}

void after_binders(Reader& in, const Token& word) {
  if (in.at("|")) return binder_guard(in, word);
  if (in.at("{")) braced_body(in, word);
  if (accept_for(in, ":", "::") || accept_for(in, "==>", "::") || accept_for(in, "=>", "::"))
    return;
  in.expected("`::` after the names that are bound", std::string(kQuantifierForms));
}

}  // namespace b17::infix::slips
