// `agent check`, its formats and repairs, and the examples of the manual.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "b17/kit/explanations.hpp"
#include "b17/kit/roles/guide.hpp"
#include "b17/support/text.hpp"
#include "compact.hpp"
#include "manual.hpp"
#include "workspace.hpp"

namespace b17::agent {
namespace {

using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::IsSupersetOf;
using ::testing::Not;
using ::testing::StartsWith;

constexpr std::string_view kWrongSize =
    "(spec size (params (x i64)) (returns (r i64)) (ensures (>= r 0)) (effects))\n"
    "(def size (body (return x)))";

using AgentCheck = Workspace;

TEST_F(AgentCheck, GivesThePrototypesFields) {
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
  write_text("m.b17", text_at(explain("W-VACUOUS"), "/examples/0/program"));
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

// The codes that `agent check` gives, each once; `verifies` for none.
std::set<std::string> outcome_of(const std::string& program, std::string subset,
                                 std::string pipeline = "default") {
  const ProcessResult result =
      testing::run_b17c({"agent", "check", "--format", "sarif", "--no-cache", "--subset",
                         std::move(subset), "--pipeline", std::move(pipeline), "-"},
                        program);
  const json::value log = parse_json(result.out, result.err);
  std::set<std::string> codes;
  for (const json::value& found : log.at_pointer("/runs/0/results").as_array()) {
    codes.insert(text_at(found, "/ruleId"));
  }
  if (codes.empty() && result.exit_code == 0) codes.insert("verifies");
  return codes;
}

TEST(Manual, IsShortAndEveryExampleHasItsStatedOutcome) {
  for (const std::string subset : {"0", "1"}) {
    const std::string manual = testing::run_b17c({"manual", "--subset", subset}).out;
    EXPECT_LE(manual.size(), 30'000);
    EXPECT_THAT(manual, Not(HasSubstr("{{")));
    EXPECT_EQ(manual.find("(data ") != std::string::npos, subset == "1");
    const std::vector<Example> examples = examples_in(manual);
    EXPECT_GE(examples.size(), 2);
    for (const Example& example : examples) {
      EXPECT_THAT(outcome_of(example.program, subset), ElementsAre(example.outcome))
          << example.program;
    }
  }
}

TEST(Manual, NamesEveryItemOfTheCoreLibrary) {
  const std::string manual = testing::default_pipeline().get<Guide>().manual(Subset::One, false);
  EXPECT_THAT(manual, Not(HasSubstr("b17c ")));
  const ModulePtr module = testing::load_items("");
  for (const Item& item : module->items()) {
    const bool is_law = item.name.starts_with("law_");
    EXPECT_THAT(manual, HasSubstr(is_law ? fmt::format("{}(", item.name.substr(4))
                                         : fmt::format("({} ", item.name)));
  }
}

TEST_F(Repair, TheManualsEditAppliesToItsFirstExample) {
  const std::string manual = manual_text(Subset::One, true);
  write_text("m.b17", examples_in(manual).at(0).program);
  std::string edits = split(manual.substr(manual.find("```json")), '\n').at(1);
  edits.replace(edits.find("HASH"), 4, text_at(ask({"items", "m.b17"}), "/items/1/hash"));
  ask({"edit", "m.b17"}, 0, edits);
  EXPECT_THAT(read("m.b17"), HasSubstr("(decreases (- (+ (len a) 1) i))"));
  EXPECT_EQ(agent({"check", "m.b17"}).exit_code, 0);
}

TEST(Explain, EveryExampleGetsItsCodeAndNoOther) {
  std::size_t examples = 0;
  for (const std::string& code : explained_codes()) {
    const json::value answer = explain(code);
    EXPECT_THAT(keys_of(answer), ElementsAre("code", "rule", "details", "examples"));
    EXPECT_FALSE(answer.at("details").as_array().empty()) << code;
    EXPECT_LE(answer.at("examples").as_array().size(), 1) << code;
    for (const json::value& example : answer.at("examples").as_array()) {
      const std::string pipeline = code == "W-INFERRED" ? "infer" : "default";
      EXPECT_THAT(outcome_of(text_at(example, "/program"), "1", pipeline), ElementsAre(code));
      ++examples;
    }
  }
  EXPECT_GE(examples, 30);
}

// Whole codes in string literals, outside tests. A goal's code is put together from its family.
std::set<std::string> codes_in_sources(std::string_view folder) {
  std::set<std::string> codes;
  auto at = std::filesystem::recursive_directory_iterator(testing::source_path(folder));
  for (; at != std::filesystem::end(at); ++at) {
    if (at->path().filename() == "tests") at.disable_recursion_pending();
    if (at->path().extension() != ".cpp" && at->path().extension() != ".hpp") continue;
    for (const std::string& piece : split(read_file(at->path()), '"')) {
      const bool is_code = (piece.starts_with("E-") || piece.starts_with("W-")) &&
                           !piece.ends_with('-') && piece.find_first_of(" {.") == std::string::npos;
      if (is_code) codes.insert(piece);
    }
  }
  return codes;
}

TEST(Explain, KnowsEveryCodeThatAStageEmitsAndNoOther) {
  std::set<std::string> emitted = codes_in_sources("plugins");
  for (const char* folder : {"kernel", "kit", "tools"}) emitted.merge(codes_in_sources(folder));
  for (int family = 0; family <= static_cast<int>(Family::Assert); ++family) {
    const std::string_view name = family_name(static_cast<Family>(family));
    emitted.insert(text_at(explain(name), "/code"));
  }
  EXPECT_THAT(explained_codes(), ::testing::ElementsAreArray(emitted));
}

}  // namespace
}  // namespace b17::agent
