// `agent check`, its formats and repairs.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>

#include "compact.hpp"
#include "manual.hpp"
#include "workspace.hpp"

namespace b17::agent {
namespace {

using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::IsSupersetOf;
using ::testing::Not;
using ::testing::StartsWith;

constexpr std::string_view kWrongSize =
    "(spec size (params (x i64)) (returns (r i64)) (ensures (>= r 0)) (effects))\n"
    "(def size (body (return x)))";

using AgentCheck = Workspace;

TEST_F(AgentCheck, GivesTheReleasedFields) {
  write("m.b17", kWrongSize);
  const json::value answer = ask({"check", "m.b17"}, 1);
  ASSERT_EQ(answer.as_array().size(), 1);
  EXPECT_THAT(keys_of(answer.at(0)),
              IsSupersetOf({"code", "severity", "node", "message", "goal", "counterexample",
                            "reproduced", "context", "repairs", "dependents", "budget_used"}));
  EXPECT_EQ(text_at(answer, "/0/message"), "the POST goal is failed");
  EXPECT_EQ(text_at(answer, "/0/reproduced"), "true");
  EXPECT_EQ(text_at(answer, "/0/hash"), text_at(ask({"items", "m.b17"}), "/items/1/hash"));

  const json::value sarif = ask({"check", "--format", "sarif", "m.b17"}, 1);
  EXPECT_EQ(text_at(sarif, "/runs/0/results/0/ruleId"), "E-PROOF-POST");
  EXPECT_THAT(agent({"check", "--format", "compact", "m.b17"}).out,
              StartsWith(fmt::format("E-PROOF-POST def size/2.1@3:17#{} spec size/4.1@2:56: "
                                     "refuted: (>= r 0)\n input: x=-",
                                     text_at(answer, "/0/hash"))));
}

TEST_F(AgentCheck, WarningsNeitherFailItNorEnterTheArray) {
  write_text("m.b17", text_at(explain("W-VACUOUS", Spelling::SExpression), "/examples/0/program"));
  const ProcessResult result = agent({"check", "m.b17"});
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_EQ(result.out, "[]\n");
  EXPECT_THAT(result.err, HasSubstr("W-VACUOUS"));
}

TEST_F(AgentCheck, RefusesOptionsThatConflict) {
  write("m.b17", kWrongSize);
  EXPECT_EQ(agent({"check", "--format", "json", "--max-chars", "99", "m.b17"}).exit_code, 2);
  EXPECT_EQ(agent({"check", "--cache", "c", "--no-cache", "m.b17"}).exit_code, 2);
  EXPECT_EQ(agent({"check", "missing.b17"}).exit_code, 2);
}

TEST_F(AgentCheck, OneItemIsNotTakenForTheModule) {
  write("m.b17",
        std::string(kWrongSize) + " (lemma fine (params (x int)) (ensures (<= x x)) (body))");
  const ProcessResult compact = agent({"check", "--item", "fine", "--format", "compact", "m.b17"});
  EXPECT_EQ(compact.exit_code, 0);
  EXPECT_THAT(compact.out, StartsWith("ok: 1 goal proved\nonly `fine` was checked"));
  const ProcessResult as_json = agent({"check", "--item", "fine", "m.b17"});
  EXPECT_EQ(as_json.out, "[]\n");
  EXPECT_THAT(as_json.err, HasSubstr("only `fine` was checked"));
  EXPECT_EQ(agent({"check", "--item", "size", "m.b17"}).exit_code, 1);
  const ProcessResult unknown = agent({"check", "--item", "fime", "m.b17"});
  EXPECT_EQ(unknown.exit_code, 2);
  EXPECT_THAT(unknown.err, HasSubstr("did you mean `fine`?"));
}

TEST_F(AgentCheck, QuickEffortSaysWhatItGaveUpOn) {
  write("m.b17", kOpenLemma);
  EXPECT_EQ(text_at(ask({"check", "--effort", "quick", "m.b17"}, 1), "/0/gave_up_early"), "true");
  EXPECT_THAT(agent({"check", "--effort", "quick", "--format", "compact", "m.b17"}).out,
              HasSubstr("`--effort full`"));
  EXPECT_THAT(agent({"check", "m.b17"}).out, Not(HasSubstr("early")));
  EXPECT_EQ(agent({"check", "--effort", "some", "m.b17"}).exit_code, 2);
}

Diagnostic unproved(std::string node, std::string status,
                    std::vector<std::string> dependents = {}) {
  return {.code = "E-PROOF-POST",
          .node = std::move(node),
          .help = "try harder",
          .proof = ProofDetail{
              .goal = "(p é)", .status = std::move(status), .dependents = std::move(dependents)}};
}

TEST(Compact, PutsRootCausesFirstAndSaysNothingTwice) {
  const Diagnostics diagnostics{{.code = "W-X", .severity = Severity::Warning, .message = "a\nb"},
                                unproved("later", "unproved"),
                                unproved("cause", "unproved", {"later"}),
                                unproved("wrong", "refuted")};
  EXPECT_EQ(compact_text(diagnostics, {}),
            "E-PROOF-POST wrong: refuted: (p é)\n help: try harder\n"
            "E-PROOF-POST cause: unproved: (p é)\n"
            "E-PROOF-POST later: unproved: (p é)\n"
            "W-X : a b\n");
}

TEST(Compact, CutsAtAWholeDiagnosticAndCountsTheRest) {
  const Diagnostics diagnostics(12, unproved("def f", "unproved"));
  const std::string whole = compact_text(diagnostics, {});
  for (std::size_t limit = 32; limit < whole.size(); ++limit) {
    const std::string text = compact_text(diagnostics, {.max_chars = limit});
    const auto shown = static_cast<std::size_t>(std::ranges::count(text, 'E'));
    ASSERT_LE(text.size() - shown, limit);  // each `é` is two bytes
    if (text == whole) continue;
    ASSERT_THAT(text, HasSubstr(fmt::format("+{} more", 12 - shown)));
    ASSERT_THAT(whole, StartsWith(text.substr(0, text.find('+'))));
  }
  EXPECT_THAT(compact_text(diagnostics, {.max_chars = 1, .at_least_one = true}),
              EndsWith("try harder\n+11 more diagnostics not shown\n"));
}

class Repair : public Workspace {
 protected:
  // Applies the first diagnostic's repair, which must leave nothing wrong. Gives its text.
  std::string mend(std::string_view items) const {
    write("m.b17", items);
    const json::value answer = ask({"check", "m.b17"}, 1);
    const json::value* repairs = answer.at(0).as_object().if_contains("repairs");
    if (repairs == nullptr || repairs->as_array().empty()) return "no repair";
    ask({"edit", "m.b17"}, 0, one_line_json(*repairs));
    EXPECT_EQ(agent({"check", "m.b17"}).out, "[]\n");
    return text_at(*repairs, "/0/text");
  }
};

TEST_F(Repair, MendsWhatTheParserAndCheckerSuggest) {
  const std::string spec = "(spec f (params (count i64)) (returns (r i64)) (effects))\n";
  EXPECT_EQ(mend(spec + "(def f\n  (body\n    (let y i64 (- count count)\n    (return y)))"),
            "(- count count))");
  EXPECT_NE(mend(spec + "(def f (body (return count))"), "no repair");
  EXPECT_NE(mend(spec + "(def f (body (return count))))"), "no repair");
  EXPECT_EQ(mend(spec + "(def f (body (print count) (return 0)))"), "(effects io)");
  EXPECT_EQ(mend(spec + "(def f (body (return cuont)))"), "count");
  EXPECT_THAT(mend("(lemma l (params) (ensures (and true true true)) (body))"),
              StartsWith("(and "));
}

TEST_F(Repair, OffersNothingThatAddsADiagnostic) {
  EXPECT_EQ(mend("(spec f (params (count bool)) (returns (r i64)) (effects))\n"
                 "(def f (body (return cuont)))"),
            "no repair");
  EXPECT_EQ(mend("(spec f (params) (returns) (effects))\n(def f (body (print 1) (return)))\n"
                 "(spec g (params (x i64)) (returns) (effects))\n(def g (body (call f) (return)))"),
            "no repair");
}

std::string counting_loop(std::string_view ensures, std::string_view invariants,
                          std::string_view step) {
  return fmt::format(
      "(spec f (params (a (vec i64))) (returns (r i64)) (ensures {}) (effects))\n"
      "(def f (body (let-mut v (vec i64) a) (let-mut i i64 0) (let n i64 (len v))\n"
      "  (while (< i n) {} (decreases (- n i)) {} (set i (+ i 1)))\n"
      "  (return i)))",
      ensures, invariants, step);
}

TEST_F(Repair, AddsOnlyTheBoundsThatALoopNeeds) {
  EXPECT_EQ(mend(counting_loop("true", "", "(let x i64 (idx v i))")), "(invariant (<= 0 i))");
  EXPECT_EQ(mend(counting_loop("(== r (len a))", "", "")), "(invariant (<= i n))");
  EXPECT_EQ(mend(counting_loop("true", "(invariant (<= 0 i))", "(set-idx v i 0)")),
            "(invariant (== (len v) (len a)))");
  EXPECT_EQ(mend(counting_loop("true", "", "(let x i64 (idx v (+ i 1)))")), "no repair");
}

}  // namespace
}  // namespace b17::agent
