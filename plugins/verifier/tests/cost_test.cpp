// What `verify` says of a bound: counterexamples, hints, reports and certificates.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "b17/infix.hpp"
#include "workspace.hpp"

namespace b17::verifier {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class CostFindings : public ::testing::Test {
 protected:
  std::string verify(std::string_view items, std::vector<std::string> flags = {}) const {
    space.write("test.babel", testing::infix_text(items));
    flags.insert(flags.begin(), {"verify", "test.babel", "--effort", "quick"});
    return space.run(std::move(flags)).out;
  }

  Workspace space{""};
};

TEST_F(CostFindings, AGenerousBoundIsRefutedByTheSmallestInputThatPassesIt) {
  EXPECT_THAT(
      verify(
          R"(fn f(v: &[i64], key: i64) -> i64 requires sorted(v) cost 10 * bit_length(len(v)) + 20 {
    for i, x in v { if x >= key { return i; } }
    return len(v);
  })"),
      AllOf(HasSubstr("takes 91 steps, and the bound is 90"), HasSubstr("refuted")));
}

TEST_F(CostFindings, ALargeFixedCostDoesNotEndTheSearch) {
  EXPECT_THAT(verify(R"(fn f(keys: &[u8]) cost len(keys) + 600 {
    var counts: vec<u32> = [0; 257];
    for _ in keys {}
    for b in 1..=256 { counts[b] = counts[b] +% counts[b - 1]; }
    for _ in keys {}
  })"),
              HasSubstr("takes 689 steps, and the bound is 688"));
}

TEST_F(CostFindings, TheSearchFindsWorstCaseShapes) {
  const std::string found = verify(R"(
    fn sort(v: &mut [i64]) cost 3 * len(v) * bit_length(len(v)) + 50 {
      for i in 0..len(v) {
        var j = i;
        while j > 0 && v[j - 1] > v[j] invariant j <= i { v.swap(j - 1, j); j -= 1; }
      }
    }
    fn occurs(t: &[u8], p: &[u8]) -> bool requires len(p) <= len(t) < 9999 cost 5 * (len(t) + len(p)) + 9 {
      for i in 0..=len(t) - len(p) {
        var j = 0;
        while j < len(p) && t[i + j] == p[j] { j += 1; }
        if j == len(p) { return true; }
      }
      return false;
    }
    data Tree { Leaf, Node(left: Tree, right: Tree) }
    fn descend(t: &Tree) cost 5 * bit_length(size(t)) + 5 {
      match t { Leaf => {} Node(left, _) => descend(left); }
    })",
                                   {"--format", "json"});
  const json::array diagnostics = parse_json(found, "the diagnostics").as_array();
  ASSERT_EQ(diagnostics.size(), 3) << found;
  for (const json::value& diagnostic : diagnostics) {
    ASSERT_EQ(text_at(diagnostic, "/status"), "refuted") << diagnostic;
    EXPECT_GT(diagnostic.at("steps").as_int64(), diagnostic.at("bound").as_int64());
  }
}

TEST_F(CostFindings, ABoundThatFailsOnlyBeyondReachIsToldByItsGrowth) {
  EXPECT_THAT(verify("fn f(v: &[u8]) cost 1000000 * len(v) { for x in v { for y in v {} } }"),
              AllOf(HasSubstr("could not be proved"), HasSubstr("grow faster than the bound")));
}

TEST_F(CostFindings, ATrueBoundThatIsUnprovedSaysWhatIsMissing) {
  const std::string lacking = verify(R"(fn f(n: u32) cost 2 * n + 2000 {
    for i in 0..n {}
    var j = 0;
    while j < n { j += 1; }
  })");
  EXPECT_THAT(lacking, AllOf(HasSubstr("the loop at line 5 has no invariant about `steps`"),
                             Not(HasSubstr("line 3")), Not(HasSubstr("input"))));
  EXPECT_THAT(verify(R"(fn tight(n: u8) cost n { for i in 0..n {} }
                        fn loose(n: u8) cost 9 * n { for i in 0..n {} }
                        fn f(n: u8) cost 2 * n + 2 { tight(n); loose(n); })"),
              AllOf(HasSubstr("the bound of `loose` may be too loose"), Not(HasSubstr("`tight`"))));
}

TEST_F(CostFindings, ABoundIsReportedAsProvedOnlyIfItsCalleesKeepTheirs) {
  verify(R"(fn honest(n: u8) cost n { for i in 0..n {} }
            fn liar(n: u8) cost 0 { for i in 0..n {} }
            fn fooled(n: u8) cost 1 { liar(n); }
            fn plain() {})",
         {"--report", "r.json", "--certificate", "c.json"});
  const json::object report = space.read_json("r.json");
  EXPECT_EQ(report.at("costs"), parse_json(R"([{"item": "honest", "bound": "n", "proved": true},
                                               {"item": "liar", "bound": "0", "proved": false},
                                               {"item": "fooled", "bound": "1", "proved": false}])",
                                           "costs"));
  EXPECT_THAT(text_at(report, "/uncounted"), HasSubstr("def fooled"));
  const json::object certificate = space.read_json("c.json");
  EXPECT_EQ(certificate.at("minor_version"), 3);
  EXPECT_EQ(text_at(certificate, "/defs/0/cost/bound"), "n");
  EXPECT_EQ(text_at(certificate, "/defs/2/cost/proved"), "false");
  EXPECT_FALSE(certificate.at("defs").at(3).as_object().contains("cost"));

  verify("fn plain() {}", {"--report", "r.json", "--certificate", "c.json"});
  EXPECT_FALSE(space.read_json("r.json").contains("costs"));
  EXPECT_EQ(space.read_json("c.json").at("minor_version"), 2);
}

TEST_F(CostFindings, AnInferredBoundIsNotRecalledOnceItsCalleeChanges) {
  constexpr std::string_view kCaller =
      "fn f(v: &[u8]) cost 2 { outer(v); } fn outer(v: &[u8]) { inner(v); }";
  EXPECT_THAT(verify(fmt::format("{} fn inner(v: &[u8]) {{}}", kCaller)),
              Not(HasSubstr("E-PROOF")));
  EXPECT_THAT(verify(fmt::format("{} fn inner(v: &[u8]) {{ let h = hash(v); }}", kCaller)),
              HasSubstr("E-PROOF-COST"));
}

}  // namespace
}  // namespace b17::verifier
