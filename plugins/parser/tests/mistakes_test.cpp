// What doesn't parse: one message for each cause, and suggestions that mend it.
#include "recovery/mistakes.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "b17/support/random.hpp"
#include "parsing.hpp"
#include "reading/characters.hpp"
#include "reading/lexer.hpp"

namespace b17::parser {
namespace {

using b17::testing::module_text;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

Diagnostic only_mistake(const std::string& text, Subset subset = Subset::One) {
  const Parsed parsed = parse_text(text, subset);
  EXPECT_FALSE(parsed.tree);
  EXPECT_EQ(parsed.diagnostics.size(), 1U) << printed(parsed.diagnostics);
  if (parsed.diagnostics.empty()) return {};
  EXPECT_EQ(parsed.diagnostics.front().code, "E-PARSE-001");
  EXPECT_NE(parsed.diagnostics.front().help, "");
  return parsed.diagnostics.front();
}

std::vector<std::string> mended(const Diagnostic& diagnostic) {
  std::vector<std::string> texts;
  texts.reserve(diagnostic.suggestions.size());
  for (const Splice& splice : diagnostic.suggestions) {
    texts.push_back(canonical(apply_splice(*diagnostic.source, splice)));
  }
  return texts;
}

struct Cause {
  std::string wrong;
  std::string says;
  std::string right = {};  // what its suggestion gives; empty if it has none to test
};

void expect_causes(std::string (*wrap)(std::string_view), const std::vector<Cause>& causes) {
  for (const Cause& cause : causes) {
    SCOPED_TRACE(cause.wrong);
    const Diagnostic diagnostic = only_mistake(wrap(cause.wrong));
    EXPECT_THAT(diagnostic.message + " | " + diagnostic.help, HasSubstr(cause.says));
    if (cause.right.empty()) continue;
    ASSERT_TRUE(parse_text(wrap(cause.right)).tree);
    EXPECT_THAT(mended(diagnostic), ElementsAre(canonical(wrap(cause.right))));
  }
}

std::string as_is(std::string_view text) { return std::string(text); }

TEST(Causes, InExpressions) {
  expect_causes(with_expression,
                {{"(and a b c d)", "not n-ary", "(and (and (and a b) c) d)"},
                 {"(+ a b c)", "exactly 2 operands", "(+ (+ a b) c)"},
                 {"(<= 0 i n)", "not n-ary", "(and (<= 0 i) (<= i n))"},
                 {"(=> a b c)", "exactly 2 operands"},
                 {"(- a)", "no unary `-`", "(neg a)"},
                 {"(- 5)", "no unary `-`", "-5"},
                 {"-a", "only a literal", "(neg a)"},
                 {"(neg 5)", "literal", "-5"},
                 {"(neg -5)", "literal", "5"},
                 {"007", "leading zero", "7"},
                 {"+7", "plus sign", "7"},
                 {"-0", "negative zero", "0"},
                 {"−7", "(U+2212) is a typographic dash", "-7"},
                 {"–7", "(U+2013) is a typographic dash", "-7"},
                 {"(∀ ((k int)) true)", "write `forall`", "(forall ((k int)) true)"},
                 {"(∧ a b)", "write `and`", "(and a b)"},
                 {"1_000", "groups", "1000"},
                 {"0x10", "neither an integer nor a name"},
                 {"(+ maxValue maxValue)", "upper-case", "(+ max_value max_value)"},
                 {"True", "upper-case", "true"},
                 {"(is-even n)", "hyphen", "(is_even n)"},
                 {"(+ len len)", "reserved word", "(+ len_ len_)"},
                 {"(g a, b)", "spaces only", "(g a b)"},
                 {"v[0]", "(idx v i)"},
                 {"é", "U+00E9"},
                 {"(a + b)", "before its operands", "(+ a b)"},
                 {"(= a b)", "write `==`", "(== a b)"},
                 {"(&& a b)", "write `and`", "(and a b)"},
                 {"((g a))", "expected an expression", "(g a)"},
                 {"(seq-lits 1)", "write `seq-lit`", "(seq-lit 1)"},
                 {"(forall (k int) true)", "parentheses of its own", "(forall ((k int)) true)"},
                 {"(call g)", "a call is a statement"},
                 {"(replace a b)", "stands only in"},
                 {"(borrow (idx v 0))", "a variable's name"},
                 {"\"text\"", "expected an expression"},
                 {"(g(h)(h))", "space is missing", "(g (h) (h))"}});
}

TEST(Causes, InStatements) {
  expect_causes(with_statements,
                {{"(if a (print 1))", "one arm", "(if a (print 1) (block))"},
                 {"(if a (print 1) (print 2) (print 3))", "(block ...)"},
                 {"(if a ((print 1) (print 2)) (block))", "(block ...)",
                  "(if a (block (print 1) (print 2)) (block))"},
                 {"(match a (case (c) (print 1) (print 2)))", "(block ...)",
                  "(match a (case (c) (block (print 1) (print 2))))"},
                 {"(match a (case none (block)))", "a pattern", "(match a (case (none) (block)))"},
                 {"(match a (case (some _) (block)))", "wildcards"},
                 {"(while a (invariant b) (print 1))", "no `decreases`"},
                 {"(while a (decreases c) (invariant b))", "out of order",
                  "(while a (invariant b) (decreases c))"},
                 {"(while a (invariant b c) (decreases d))", "for each condition",
                  "(while a (invariant b) (invariant c) (decreases d))"},
                 {"(let x 1)", "both a type and a value"},
                 {"(let x (slice i64) a)", "(ref (slice type))", "(let x (ref (slice i64)) a)"},
                 {"(let x vec a)", "expected a type"},
                 {"(retrun 1)", "write `return`", "(return 1)"},
                 {"(my_lemma 1)", "(call NAME e*)", "(call my_lemma 1)"},
                 {"(break)", "only loop is `while`"},
                 {"(+ a b)", "not a statement"},
                 {"(ghost-let x int (replace a b))", "stands only in"},
                 {"(def g (body))", "expected a statement"},
                 {"(panic “it’s over”)", "curly quotes", "(panic \"it’s over\")"},
                 {"(panic \"over”)", "curly quotes", "(panic \"over\")"},
                 {"(panic 'over')", "single quotes", "(panic \"over\")"},
                 {"(panic \"a\tb\")", "a tab", "(panic \"a b\")"},
                 {R"((panic "a\nb"))", "not an escape", R"((panic "a\\nb"))"},
                 {"(panic \"a\nb\")", "not closed on its line"},
                 {"; one (\n(print 1) ;; two\n", "`;` starts a comment", "(print 1)"},
                 {"// one\n(print 1)", "`//` starts a comment", "(print 1)"},
                 {"# one\n(print 1)", "`#` starts a comment", "(print 1)"},
                 {"/* one\n*/ (print 1)", "`/*` starts a comment", "(print 1)"},
                 {"(print\u00A01)\u00A0(block)", "no-break space", "(print 1) (block)"},
                 {"(print\u200B 1)", "zero-width", "(print 1)"},
                 {"\x1B[1;32m(print 1)\x1B[0m", "colour code", "(print 1)"},
                 {"(print \x1B 1)", "U+001B", "(print 1)"}});
}

TEST(Causes, InItems) {
  expect_causes(
      module_text,
      {{"(lemma l (params) (ensures a) (requires b) (body))", "must come before",
        "(lemma l (params) (requires b) (ensures a) (body))"},
       {"(lemma l (params) (ensures a) (ensures b) (body))", "a second `ensures`",
        "(lemma l (params) (ensures a b) (body))"},
       {"(lemma l (params) (requires) (body))", "leave out", "(lemma l (params) (body))"},
       {"(lemma l (params) (ensure a) (body))", "write `ensures`",
        "(lemma l (params) (ensures a) (body))"},
       {"(lemma l (params ((a int) (b int))) (body))", "too many",
        "(lemma l (params (a int) (b int)) (body))"},
       {"(spec f (params) (returns))", "no `effects`", "(spec f (params) (returns) (effects))"},
       {"(spec f (params) (returns) (effects io alloc io))", "in the order",
        "(spec f (params) (returns) (effects alloc io))"},
       {"(spec f (params) (returns) (effects net))", "the effects are"},
       {"(def f (params) (body))", "not a part of this `def`"},
       {"(def (body))", "lacks a name"},
       {"(ghost-fn g () (body 1))", "lacks a type"},
       {"(ghost-fn g (params (a int)) int (body 1))", "without `params`",
        "(ghost-fn g ((a int)) int (body 1))"},
       {"(ghost-fn g () int (requires a b) (body 1))", "for each condition",
        "(ghost-fn g () int (requires a) (requires b) (body 1))"},
       {"(function f)", "expected an item"}});
}

TEST(Causes, InTheFileAsAWhole) {
  const std::string clean = module_text("(def f (body))");
  std::string little;
  std::string big;
  for (const char c : clean) {
    little += {c, '\0'};
    big += {'\0', c};
  }
  expect_causes(as_is, {{"", "empty"},
                        {"\xFF\xFE" + little, "UTF-16LE"},
                        {"\xFE\xFF" + big, "UTF-16BE"},
                        {little, "UTF-16LE"},
                        {big, "UTF-16BE"},
                        {with_statements("(panic \"caf\xE9\")"), "byte 0xE9"},
                        {with_statements("(panic \"\xED\xA0\x80\")"), "not valid UTF-8"},
                        {"Here it's:\n```lisp\n" + clean + "```\nDone :)", "Markdown", clean},
                        {clean + "```\n", "Markdown", clean},
                        {"My program\n" + clean, "before `(module`", clean},
                        {clean + "That is all.", "after the module"},
                        {clean + module_text("(def g (body))"), "after the module"},
                        {"(def f (body))\n(def g (body))", "no `(module"},
                        {"(module m (def f (body)))", "no `header`"},
                        {clean.substr(0, clean.size() - 2), "missing its closing", clean},
                        {clean.substr(0, clean.size() - 4), "ends inside `def f`"}});
}

TEST(Causes, LaterFormsInSubsetZero) {
  for (const std::string& text :
       {module_text("(data d () (c))"), with_statements("(let x thing y)"),
        with_statements("(let x (option i64) y)"), with_statements("(push (idx v 0) 1)"),
        with_statements("(obtain ((k int)) true)"), with_statements("(forall ((k int)) (call l))"),
        with_statements("(match a (case (c) (block)))"), with_expression("(iset-lit)")}) {
    EXPECT_THAT(only_mistake(text, Subset::Zero).message, HasSubstr("needs B17-1"));
    EXPECT_TRUE(parse_text(text).tree) << text;
  }
}

TEST(Mistakes, UnrelatedOnesEachGetADiagnosticWithItsNode) {
  const Parsed parsed = parse_text(module_text(
      "(def f (body (print) (if a (set x (- y)))))\n(lemma l (body))\n(def 5 (body)) ; why\n"));
  std::vector<std::string> nodes;
  for (const Diagnostic& diagnostic : parsed.diagnostics) nodes.push_back(diagnostic.node);
  EXPECT_THAT(nodes, ElementsAre("def f/2.1@2:14", "def f/2.2@2:22", "def f/2.2.2.2@2:35",
                                 "lemma l@3:1", "module@4:6", "module@4:16"));
}

TEST(Limits, HoldAtTheirEdges) {
  const auto nested = [](std::size_t depth) {
    std::string opening;
    for (std::size_t i = 4; i < depth; ++i) opening += "(not ";
    return with_expression(opening + "a" + std::string(depth - 4, ')'));
  };
  EXPECT_TRUE(parse_text(nested(kMaxDepth)).tree);
  EXPECT_THAT(only_mistake(nested(kMaxDepth + 1)).message, HasSubstr("limit of 128"));
  EXPECT_THAT(only_mistake(std::string(100'000, '(')).message, HasSubstr("limit of 128"));

  const std::string digits(kMaxIntegerDigits, '9');
  EXPECT_TRUE(parse_text(with_expression("-" + digits)).tree);
  EXPECT_THAT(only_mistake(with_expression(digits + "9")).message, HasSubstr("10001 digits"));

  std::string padded = module_text("");
  padded.resize(kMaxSourceBytes, ' ');
  EXPECT_TRUE(parse_text(padded).tree);
  EXPECT_THAT(only_mistake(padded + " ").message, HasSubstr("16 MiB"));

  std::string statements;
  for (std::size_t i = 0; i < 2 * kMaxMistakes; ++i) statements += " (print)";
  EXPECT_EQ(parse_text(with_statements(statements)).diagnostics.size(), kMaxMistakes);
}

std::string edited(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

TEST(Balance, NamesEachItemAndItsLine) {
  std::string text = program_text("suite/cases/accept/count_negative.b17");
  text = edited(text, "(returns (total i64))", "(returns (total i64)))");
  text = edited(text, "(<= seen at)))", "(<= seen at))");
  const Parsed parsed = parse_text(text);
  ASSERT_EQ(parsed.diagnostics.size(), 2U) << printed(parsed.diagnostics);
  EXPECT_THAT(parsed.diagnostics[0].message, HasSubstr("`spec count_negative`"));
  EXPECT_THAT(parsed.diagnostics[0].message, HasSubstr("1 `)` too many, likely on line 10"));
  EXPECT_THAT(parsed.diagnostics[1].message, HasSubstr("1 `)` missing, likely on line 19"));
  EXPECT_EQ(parsed.diagnostics[1].node, "def count_negative@13:3");
}

TEST(Balance, AnItemAfterTheModulesEndIsOneMistake) {
  EXPECT_THAT(mended(only_mistake(module_text("(def f (body))") + "(def g (body))\n")),
              ElementsAre(canonical(module_text("(def f (body)) (def g (body))"))));
}

struct Recovery {
  std::size_t slips = 0;
  std::size_t restored = 0;  // some suggestion gives the program back
  std::size_t right_line = 0;
};

// Deletes and doubles each `)` in turn.
Recovery recovery_of(const std::string& text) {
  Recovery recovery;
  const std::string original = canonical(text);
  for (std::size_t at = text.find(')'); at != std::string::npos; at = text.find(')', at + 1)) {
    for (const char* slip : {"", "))"}) {
      const Diagnostic diagnostic = only_mistake(std::string(text).replace(at, 1, slip));
      ++recovery.slips;
      if (std::ranges::count(mended(diagnostic), original) > 0) ++recovery.restored;
      if (diagnostic.span.position.line == span_of(text, at, at).position.line) {
        ++recovery.right_line;
      }
    }
  }
  return recovery;
}

TEST(Balance, ASingleSlipIsFoundInIndentedAndCanonicalText) {
  const std::string text = program_text("suite/cases/accept/selection_sort.b17");
  for (const std::string& layout : {text, canonical(text)}) {
    const Recovery recovery = recovery_of(layout);
    EXPECT_EQ(recovery.restored, recovery.slips);
    EXPECT_EQ(recovery.right_line, recovery.slips);
  }
}

std::string mutated(std::string text, SplitMix64& random) {
  static const std::vector<std::string> kPieces = {"(",   ")",    "()",    "\"",      "\\", " ",
                                                   "\n",  ";",    "/*",    "'",       "“",  "-",
                                                   "```", "\xC3", "(def ", "(module "};
  for (std::uint64_t edits = 1 + random.below(4); edits > 0 && !text.empty(); --edits) {
    const std::size_t at = random.below(text.size());
    switch (random.below(8)) {
      case 0:
        text[at] = static_cast<char>(random.below(256));
        break;
      case 1:
        text.resize(at);
        break;
      case 2:
      case 3:
        text.erase(at, random.below(24));
        break;
      case 4:
        text.insert(at, text.substr(random.below(text.size()), random.below(24)));
        break;
      default:
        text.insert(at, kPieces[random.below(kPieces.size())]);
    }
  }
  return text;
}

TEST(Robustness, MutatedBytesGiveATreeOrDiagnosticsInsideTheFile) {
  SplitMix64 random(17);
  for (const std::string& path : b17::testing::programs_in("suite/cases/accept")) {
    const std::string original = read_file(path);
    for (int round = 0; round < 400; ++round) {
      const std::string text = mutated(original, random);
      const Parsed parsed = parse_text(text, round % 4 == 0 ? Subset::Zero : Subset::One);
      ASSERT_NE(parsed.tree != nullptr, !parsed.diagnostics.empty()) << text;
      for (const Diagnostic& diagnostic : parsed.diagnostics) {
        ASSERT_LE(diagnostic.span.end, text.size()) << text;
        ASSERT_EQ(diagnostic.span.position, span_of(text, diagnostic.span.begin, 0).position)
            << text;
        ASSERT_EQ(printable(diagnostic.message), diagnostic.message) << text;
        for (const Splice& splice : diagnostic.suggestions) {
          ASSERT_TRUE(splice.begin <= splice.end && splice.end <= text.size()) << text;
        }
      }
    }
  }
}

}  // namespace
}  // namespace b17::parser
