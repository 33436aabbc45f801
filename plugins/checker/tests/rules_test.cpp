// Each `^` marks where a diagnostic points; a case without one must pass.
#include <gtest/gtest.h>

#include <cstddef>
#include <string>
#include <vector>

#include "b17/testing.hpp"

namespace b17::checker {
namespace {

struct Case {
  std::string items;
  std::vector<std::string> codes;
  Subset subset = Subset::One;
};

std::string def(const std::string& body, const std::string& effects = "") {
  return "(data list () (nil) (cons (head i64) (tail list))) "
         "(spec eat (params (eaten (vec i64))) (returns) (effects)) "
         "(spec f (params (v (vec i64)) (s (ref (slice i64))) (x i64) (c bool)) (returns (r i64)) "
         "(effects" +
         effects + ")) (def f (body " + body + "))";
}

std::string claim(const std::string& expression) {
  return "(ghost-fn g ((x i64) (n int) (o (option i64)) (bs (seq bool)) (ps (vec (tuple i64 i64))))"
         " bool (body " +
         expression + "))";
}

void expect_cases(const std::vector<Case>& cases) {
  for (const Case& each : cases) {
    std::string items;
    std::vector<std::size_t> marks;
    for (const char character : each.items) {
      if (character == '^') {
        marks.push_back(items.size() + 1);
      } else {
        items += character;
      }
    }
    const Diagnostics diagnostics = testing::check_items(items, each.subset).diagnostics;
    std::vector<std::size_t> columns;
    std::string shown = each.items + "\n";
    for (const Diagnostic& diagnostic : diagnostics) {
      columns.push_back(diagnostic.span.position.column);
      shown += print(diagnostic);
      EXPECT_FALSE(diagnostic.help.empty()) << shown;
    }
    EXPECT_EQ(testing::codes_of(diagnostics), each.codes) << shown;
    EXPECT_EQ(columns, marks) << shown;
  }
}

TEST(Rules, Names) {
  expect_cases({
      {def("(let r i64 1) (return r)")},
      {claim("(and (forall ((i int)) (> i 0)) (exists ((i int)) (> i 0)))")},
      {"(data t (list) (t (x list))) (data list () (none2)) (ghost-fn g ((list (t int))) int (body "
       "0))"},
      {"(ghost-fn rank ((map int)) int (body map)) (ghost-fn some () int (body 1))",
       {},
       Subset::Zero},
      {def("(let a i64 1) (let ^a bool true) (return a)"), {"E-TYPE-002"}},
      {def("(block (let a i64 1)) (let ^a i64 2) (return a)"), {"E-TYPE-002"}},
      {"(ghost-fn g () int (body 1)) (lemma ^g (params) (body (call g 1) (assert (g))))",
       {"E-TYPE-002"}},
      {"(def ^h (body (return y)))", {"E-TYPE-002"}},
      {"(spec f (params) (returns) (effects)) (def f (body (return))) (def ^f (body))",
       {"E-TYPE-002"}},
      {"(data ^option (t) (none) (some (value t)))", {"E-TYPE-002"}},
      {"(spec a (params) (returns) (effects)) (spec b (params) (returns) (effects)) " + claim("^y"),
       {"E-TYPE-002"}},
  });
}

TEST(Rules, Types) {
  expect_cases({
      {claim("(!= (some false) (none))")},
      {claim("(== o (some (+ x 1)))")},
      {claim("(== (none) o)")},
      {claim("(contains ps (tuple n 99999999999999999999))")},
      {claim("(idx (concat (seq-lit) bs) 0)")},
      {claim("(== (tuple (iset-lit) 1) (tuple (iset-lit true) 1))")},
      {claim("(< x 99999999999999999999)")},
      {"(data tag (t) (tagged)) (spec f (params (a (vec (tag int)))) (returns) (effects))"},
      {"(data dir () (made (up (option dir)))) " + claim("(forall ((d dir)) true)")},
      {claim("(!= (none) (some ^false))"), {"E-TYPE-001"}},
      {claim("(== o (some ^99999999999999999999))"), {"E-TYPE-001"}},
      {claim("(contains (iset-lit) ^true)"), {"E-TYPE-001"}},
      {claim("(and ^(== x true) (> ^bs ^y))"), {"E-TYPE-001", "E-TYPE-001", "E-TYPE-002"}},
      {claim("^(match o (case (some a) a))"), {"E-TYPE-001"}},
      {"(data t () (mk (w int) (kids ^(vec t))))", {"E-TYPE-001"}},
      {"(data e (a b) (l (x a)) (r (y b))) (data ^t () (mk (z (e t t)))) (data u () (mu (w (e u "
       "t))))",
       {"E-TYPE-001"}},
      {"(ghost-fn g () int (body (len (seq-lit ^(seq-lit 1)))))", {"E-TYPE-001"}, Subset::Zero},
      {def("(let a ^nothing 1) (return (idx a a))"), {"E-TYPE-002"}},
      {def("(ghost-let a i64 ^(len v)) (return 0)"), {"E-TYPE-001"}},
      {def("(ghost-let a int 1) (set ^a (+ a 1)) (return 0)"), {"E-GHOST-001"}},
      {def("(ghost-let a int 1) (if ^(forall ((i int)) (> i a)) (return 0) (return 1))"),
       {"E-GHOST-002"}},
      {def("^(call sorted v) (return 0)"), {"E-GHOST-002"}},
      {def("(ghost-let a i64 ^(replace x 1)) (return 0)"), {"E-PARSE-001"}},
      {"(lemma l (params) (body ^(let a int 1) (assert (> a 0))))", {"E-GHOST-003"}},
  });
}

TEST(Rules, Ownership) {
  expect_cases({
      {def("(call eat v) (assert (> (len v) 0)) (return 0)")},
      {def("(if c (block (call eat v) (return 0)) (block)) (return (len v))")},
      {def("(let-mut w (vec i64) v) (while c (decreases x) (call eat w) (set w (vec-new))) (return "
           "0)")},
      {def("(while c (decreases x) (call eat v) (return 0)) (return (len v))")},
      {def("(block (call eat v) (return 0)) (call eat v) (call eat v)")},
      {def("(let-mut m (vec (vec i64)) (vec-new)) (let w (vec i64) (replace (idx m 0) v)) (return "
           "0)")},
      {"(spec f (params) (returns (r i64)) (effects)) (def f (body (return (len (vec-new)))))",
       {},
       Subset::Zero},
      {def("(call eat v) (return (+ (len ^v) (len v)))"), {"E-OWN-001"}},
      {def("(let-mut w (vec i64) v) (call eat w) (if c (set w (vec-new)) (block)) (return (len "
           "^w))"),
       {"E-OWN-001"}},
      {def("(let-mut l list (nil)) (let old list (replace ^l l)) (return (field l head))"),
       {"E-OWN-001"}},
      {def("(let t (tuple (vec i64) (vec i64)) (tuple v ^v)) (return 0)"), {"E-OWN-005"}},
      {def("(while c (decreases x) (call eat ^v)) (return (len v))"), {"E-OWN-004"}},
      {def("(let w (vec i64) ^(if c (vec-new) (if c v v))) (return (len v))"), {"E-OWN-006"}},
      {def("(let t ^(ref (slice i64)) (borrow v)) (return (len t))"), {"E-OWN-002"}},
      {def("(set-idx ^s 0 1) (return 0)"), {"E-OWN-003"}},
      {def("(return (get (tuple ^s 1) 1))"), {"E-OWN-002"}},
  });
}

TEST(Rules, EffectsReturnsAndRecursion) {
  expect_cases({
      {def("(ghost-let l list (cons 1 (nil))) (let m list (nil)) (return 0)", " io")},
      {def("^(print 1) (print 2) ^(panic \"no\")"), {"E-EFF-001", "E-EFF-001"}},
      {"(spec f (params) (returns) (effects)) (def f ^(body))", {"E-RET-001"}},
      {"(ghost-fn g () int (body (+ ^(g) ^(g))))", {"E-TERM-001", "E-TERM-001"}},
      {"(ghost-fn a () int (decreases ^(b)) (body 0)) (ghost-fn b () int (body (c))) "
       "(ghost-fn c () int (body (+ (a) (b))))",
       {"E-TERM-002"}},
      {"(data a () (ma (x b))) (data ^b () (mb (y a)))", {"E-TERM-002"}},
  });
}

TEST(Rules, TheFirstSuggestionMendsTheMistake) {
  for (const std::string& items :
       {def("(let total i64 1) (return totl)"), def("(print 1) (return 0)", " alloc"),
        def("(let a i64 1) (set a 2) (return a)"), def("(let a int 1) (return a)"),
        claim("(== o none)"), def("(ghost-let-mut a int 1) (set a 2) (return 0)"),
        claim("(forall ((i i64)) true)"), claim("(is som o)"),
        std::string("(lemma l (params) (body (let a int 1)))")}) {
    const Diagnostics diagnostics = testing::check_items(items).diagnostics;
    ASSERT_EQ(diagnostics.size(), 1U) << items;
    ASSERT_FALSE(diagnostics[0].suggestions.empty()) << items;
    const std::string mended = apply_splice(*diagnostics[0].source, diagnostics[0].suggestions[0]);
    const Target target{.source = make_source("mended", mended)};
    EXPECT_TRUE(check_target(testing::default_pipeline(), target).module) << mended;
  }
}

}  // namespace
}  // namespace b17::checker
