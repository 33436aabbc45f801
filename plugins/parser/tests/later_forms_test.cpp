// B17-2's S-expression.
#include <gmock/gmock.h>

#include <string>
#include <unordered_set>

#include "formatting/layout.hpp"
#include "grammar/grammar.hpp"
#include "parsing.hpp"

namespace b17::parser {
namespace {

using ::testing::HasSubstr;

constexpr std::string_view kEveryLaterForm = R"((use (std map)) (use (util) u)
(data File () (marks extern)) (ghost-fn size ((f (map.Map File u.T))) int (marks extern))
(data Pair ((T Copy Ord) U) (marks private opaque) (Pair (|get| T) (_b U)))
(const LIMIT () u8 (marks private) (body (max-of u8)))
(pure-fn |take| ((n u8)) u8 (generics T) (requires (< n 9)) (returns (r _)) (ensures (<=> true (is-in r (vec-lit 1)))) (body (neg 5)))
(spec f (params (v (ref-mut (slice u8))) (p (ref (Pair u8 u8)))) (returns) (marks private) (panics (old-of false)))
(spec g (params) (returns) (cost (bit-length (size-of (u.f (io.Eof) (steps-taken))))) (effects alloc diverge))
(def f (ensures true) (decreases (tuple 1 2)) (body
  (unpack (tuple a _) _ (seq-over (up-through 1 2) (fn (_) (text-lit "a\n\xff"))) mut)
  (ghost-unpack b int (seq-update (seq-repeat 0 (min-of i8)) 0 (hash-of (clone-of a))))
  (for _ (up-to 0 3) (invariant true) (break) (continue))
  (for-each i x (slice-of v _ 2) (swap v 0 1) (reserve v (? (vec-pop v))))
  (while true (set (field p |get|) (cast-to (wrap-to (bit-not 1) u8) i64)))
  (match a (case (some (tuple -1 true)) (do (g (borrow-mut (slice-of v 1 _)) (borrow (g))))) (case other (block)))
  (ghost-if true (assert-by true (reveal |take|)) (forall ((k int)) (call l k) (< k 0)))
  (return (+% (-% 1 2) (*% 1 2)) (bit-and (bit-or 1 2) (bit-xor 1 2)) (<< (>> 1 2) (rotate-left 1 (rotate-right 1 (replace a 2))))))))";

std::string later(std::string_view items) {
  return canonical(b17::testing::module_text(items), Subset::Two);
}

TEST(LaterForms, AllParseAndComeBackFromBothLayouts) {
  const Parsed parsed = parse_text(b17::testing::module_text(kEveryLaterForm), Subset::Two);
  ASSERT_TRUE(parsed.tree) << printed(parsed.diagnostics);
  const Term module = parsed.tree->root();
  std::unordered_set<Kind> seen;
  walk(module, [&](Term term) { seen.insert(term.kind()); });
  for (const KindInfo& row : kKinds) {
    if (has_feature(Subset::One, row.feature) || row.category == Category::Sugar) continue;
    EXPECT_TRUE(seen.contains(row.kind)) << row.keyword;
  }
  EXPECT_EQ(canonical(canonical_text(module), Subset::Two), canonical_text(module));
  EXPECT_EQ(canonical(lay_out(module, 0), Subset::Two), canonical_text(module));
}

TEST(LaterForms, ReserveNoWord) {
  const std::string text = b17::testing::module_text(
      "(data marks (generics) (marks (for i64)) (mark)) (ghost-fn swap ((do i64)) (marks i64) "
      "(body (swap do))) "
      "(spec const (params (mut (marks bool))) (returns (break i64)) (effects))");
  ASSERT_TRUE(parse_text(text).tree);
  const Parsed parsed = parse_text(text, Subset::Two);
  ASSERT_TRUE(parsed.tree) << printed(parsed.diagnostics);
  walk(parsed.tree->root(), [](Term term) { EXPECT_NE(term.kind(), Kind::Marks); });
  for (const Form& form : all_forms()) {
    if (form.head.empty()) continue;
    EXPECT_TRUE(is_reserved_word(form.head, Subset::Two)) << form.head;
  }
}

TEST(LaterForms, HaveOneCanonicalSpellingOfANameOrAString) {
  EXPECT_THAT(later(R"((def |f| (body (panic "\x41\'\x0a\xC3") (return |last|))))"),
              HasSubstr(R"((def f (body (panic "A'\n\xc3") (return |last|))))"));
}

TEST(LaterForms, SayHowToMendAMistake) {
  EXPECT_THAT(later("(def f (body (return take)))"), HasSubstr("write `|take|`"));
  EXPECT_THAT(later("(def f (body (set (idx v 0) 1)))"), HasSubstr("set-idx"));
  EXPECT_THAT(later(R"((def f (body (panic "\xg1"))))"), HasSubstr("is not an escape"));
  EXPECT_THAT(later("(spec f (params) (returns))"), HasSubstr("has no `effects`"));
  EXPECT_THAT(later("(lemma f (params) (marks opaque private) (body))"),
              HasSubstr("(marks private opaque)"));
  EXPECT_THAT(later("(lemma map.law (params) (body))"), HasSubstr("E-PARSE-001"));
  EXPECT_THAT(later("(lemma l (params) (body)) (use (m))"), HasSubstr("follows an item"));
  EXPECT_THAT(later("(lemma l (params) (marks extern) (body))"), HasSubstr("has no body"));
  EXPECT_THAT(later("(ghost-fn f () int)"), HasSubstr("has no `body`"));
  EXPECT_THAT(later("(data D () (marks private))"), HasSubstr("has no constructor"));
  EXPECT_THAT(canonical(with_expression("(bit-and 1 2)")), HasSubstr("needs B17-2"));
  EXPECT_THAT(canonical(with_statements(R"((panic "\n"))")), HasSubstr("the only escapes"));
}

TEST(LaterForms, AClauseOfTheirsInAFrozenSubsetNamesTheFlag) {
  const auto with_clause = [](const std::string& clause) {
    const std::string spec = "(spec f (params) (returns) " + clause + " (effects))";
    return printed(parse_text(b17::testing::module_text(spec)).diagnostics);
  };
  EXPECT_THAT(with_clause("(cost 1)"), HasSubstr("--subset 2"));
  EXPECT_THAT(with_clause("(panics false)"), HasSubstr("--subset 2"));
  EXPECT_THAT(with_clause("(price 1)"), ::testing::Not(HasSubstr("--subset 2")));
}

}  // namespace
}  // namespace b17::parser
