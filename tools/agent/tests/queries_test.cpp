// The queries, and `agent edit` on files.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <thread>

#include "workspace.hpp"

namespace b17::agent {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr std::string_view kLibrary = R"((ghost-fn big ((x int)) bool (body (> x 9)))
(spec ten (params (x i64)) (returns (r i64)) (ensures (big r)) (effects))
(def ten (body (return 10)))
(spec user (params (x i64)) (returns (r i64)) (ensures (> r 5)) (effects))
(def user (body (let ((y i64)) (call ten x)) (return y)))
(spec loud (params (x i64)) (returns (r i64)) (ensures (> r 99)) (effects io))
(def loud (body (print x) (return (/ 1 x))))
(spec other (params (v (vec i64))) (returns (w (vec i64)) (o (option bool))) (effects panic))
(def other (body (if (== (len v) 0) (panic "empty") (return v (some true))))))";

class Query : public Workspace {
 protected:
  Query() { write("m.b17", kLibrary); }
};

TEST_F(Query, ObligationsListsGoalsAndWhetherTheyWereCached) {
  const json::value goals = ask({"obligations", "m.b17", "loud"});
  EXPECT_THAT(keys_of(goals.at(0)),
              ElementsAre("node", "family", "goal", "verdict", "cached", "budget_used"));
  EXPECT_EQ(text_at(goals, "/0/family"), "DIV");
  EXPECT_EQ(text_at(goals, "/0/verdict"), "failed");
  EXPECT_EQ(text_at(ask({"obligations", "m.b17", "user"}), "/0/cached"), "false");
  EXPECT_EQ(text_at(ask({"obligations", "m.b17", "user"}), "/0/cached"), "true");
}

TEST_F(Query, ErrorsAreJsonWithExitTwo) {
  write("bad.b17", "(def orphan (body))");
  EXPECT_THAT(text_at(ask({"obligations", "m.b17", "lout"}, 2), "/error"), HasSubstr("`loud`?"));
  EXPECT_THAT(text_at(ask({"obligations", "bad.b17", "f"}, 2), "/error"), HasSubstr("E-TYPE-002"));
  EXPECT_THAT(text_at(ask({"obligations", "none.b17", "f"}, 2), "/error"), HasSubstr("none.b17"));
  EXPECT_THAT(text_at(ask({"explain", "../manual"}, 2), "/error"), HasSubstr("no code"));
  EXPECT_THAT(text_at(ask({"impact", "m.b17", "bad.b17"}, 2), "/error"), HasSubstr("def orphan"));
  EXPECT_THAT(text_at(ask({"search", "m.b17", "m.b17"}, 2), "/error"), HasSubstr("4 specs"));
  EXPECT_THAT(text_at(ask({"simulate", "m.b17", "ten"}, 2), "/error"), HasSubstr("1 argument"));
  EXPECT_THAT(text_at(ask({"simulate", "m.b17", "ten", "true"}, 2), "/error"), HasSubstr("i64"));
}

TEST_F(Query, ImpactNamesOnlyWhatNewlyBreaksCallersFirst) {
  write("c.b17", "(spec ten (params (x i64)) (returns (r i64)) (ensures (< r 9)) (effects))");
  const json::value answer = ask({"impact", "m.b17", "c.b17"});
  EXPECT_EQ(text_at(answer, "/changed"), R"(["spec ten"])");
  EXPECT_EQ(text_at(answer, "/callers"), R"(["def user"])");
  ASSERT_EQ(answer.at("broken").as_array().size(), 2);
  EXPECT_THAT(keys_of(answer.at("broken").at(0)), ElementsAre("node", "family", "verdict"));
  EXPECT_THAT(text_at(answer, "/broken/0/node"), HasSubstr("def user/"));
  EXPECT_THAT(text_at(answer, "/broken/1/node"), HasSubstr("def ten/"));

  write("c.b17", "(def ten\n\n (body (return true)))");
  EXPECT_EQ(text_at(ask({"impact", "m.b17", "c.b17"}), "/tier0/0/code"), "E-TYPE-001");
}

TEST_F(Query, SearchPutsSuccessesFirstAndSaysWhy) {
  write("q.b17", "(spec user (params (ten i64)) (returns (r i64)) (ensures (> r 5)) (effects))");
  EXPECT_EQ(ask({"search", "m.b17", "q.b17"}), parse_json(R"({"query": "user", "candidates": [
      {"name": "ten", "guarantees": true},
      {"name": "user", "guarantees": true, "why": "identical spec"},
      {"name": "loud", "guarantees": false, "why": "E-EFF-001"}]})",
                                                          "expected"));

  // The query's own `big` is not the library's.
  write("q.b17",
        "(ghost-fn big ((x int)) bool (body (> x 50)))\n"
        "(spec q (params (x i64)) (returns (r i64)) (ensures (big r)) (effects io))");
  EXPECT_EQ(ask({"search", "m.b17", "q.b17"}).at("candidates"), parse_json(R"([
      {"name": "loud", "guarantees": true},
      {"name": "ten", "guarantees": false, "why": "POST"},
      {"name": "user", "guarantees": false, "why": "POST"}])",
                                                                           "expected"));
}

TEST_F(Query, SimulateGivesEachOutcomeItsFields) {
  EXPECT_EQ(ask({"simulate", "m.b17", "other", "(seq-lit 1 -2)"}),
            parse_json(R"-({"outcome": "ok", "results": [[1, -2], "(some true)"], "trace": [],
                            "unchecked": [], "text": "ok (seq-lit 1 -2) (some true)"})-",
                       "expected"));
  EXPECT_EQ(text_at(ask({"simulate", "m.b17", "other", "(seq-lit)"}), "/message"), "empty");
  const json::value fault = ask({"simulate", "m.b17", "loud", "0"});
  EXPECT_THAT(keys_of(fault),
              ElementsAre("outcome", "reason", "node", "detail", "trace", "unchecked", "text"));
  EXPECT_EQ(text_at(fault, "/reason"), "DIV");
  const json::value broken = ask({"simulate", "m.b17", "loud", "-1"});
  EXPECT_EQ(text_at(broken, "/kind"), "POST");
  EXPECT_THAT(text_at(broken, "/clause"), HasSubstr("spec loud/4.1@"));
  EXPECT_EQ(text_at(broken, "/trace"), "[-1]");

  write("m.b17",
        "(spec f (params) (returns) (effects))\n"
        "(def f (decreases 0) (body (let-mut i i64 999999999)\n"
        "  (while (> i 0) (decreases i) (set i (- i 1))) (return)))");
  EXPECT_EQ(text_at(ask({"simulate", "m.b17", "f"}), "/kind"), "steps");
}

std::string replacement(std::string_view target, std::string_view hash, std::string_view text) {
  return one_line_json(
      json::object{{"op", "replace"}, {"target", target}, {"hash", hash}, {"text", text}});
}

using EditCommand = Query;

TEST_F(EditCommand, AnswersWithTheHashForTheNextEdit) {
  const std::string first = text_at(ask({"items", "m.b17"}), "/items/2/hash");
  write_text("e.json", fmt::format("\xEF\xBB\xBF{{\"version\": 1,\r\n\"edits\": [{}]}}\r\n",
                                   replacement("def ten/2.1.1", first, "11")));
  EXPECT_THAT(agent({"edit", "--dry-run", "m.b17", "e.json"}).out, HasSubstr("(return 11)"));
  const std::string second = text_at(ask({"edit", "m.b17", "e.json"}), "/hashes/def ten");
  EXPECT_THAT(text_at(ask({"edit", "m.b17", "e.json"}, 1), "/error"), HasSubstr(second));
  ask({"edit", "m.b17"}, 0, "[" + replacement("def ten/2.1.1", second, "12") + "]");
  EXPECT_THAT(read("m.b17"), HasSubstr("(def ten (body (return 12)))"));
}

TEST_F(EditCommand, TakesOneBareRepairOrTheSameOneTwice) {
  ask({"edit", "m.b17"}, 0, replacement("def ten/2.1.1", "any", "11"));
  const auto adding = [](std::string_view text) {
    return json::object{{"op", "add"}, {"target", "def ten/2.1"}, {"hash", "any"}, {"text", text}};
  };
  ask({"edit", "m.b17"}, 0,
      one_line_json(json::array{adding("(print 1)"), adding("(print 2)"), adding("(print 1)")}));
  EXPECT_THAT(read("m.b17"), HasSubstr("(def ten (body (print 1) (print 2) (return 11)))"));
}

TEST_F(EditCommand, LeavesTheFileAloneUnlessAllIsWell) {
  const std::string before = read("m.b17");
  const std::string good = replacement("def ten/2.1.1", "any", "11");
  const auto refusal = [&](const std::string& edits, int exit_code) {
    return text_at(ask({"edit", "m.b17"}, exit_code, edits), "/error");
  };
  EXPECT_THAT(refusal("[" + good + "," + replacement("def user", "0", "x") + "]", 1),
              HasSubstr("edit 2"));
  EXPECT_THAT(refusal("[" + replacement("def ten/2.1.1", "any", "(+ 1 2 3)") + "]", 1),
              HasSubstr("no longer parse"));
  EXPECT_THAT(refusal(R"({"version": 3, "steps": []})", 2), HasSubstr("version 3"));
  EXPECT_THAT(refusal(R"([{"op": "delete", "targte": "x"}])", 2), HasSubstr("`target`?"));
  EXPECT_THAT(refusal(R"([{"op": "replace", "target": "def ten"}])", 2), HasSubstr("`text`"));
  EXPECT_FALSE(refusal("[", 2).empty());
  EXPECT_EQ(read("m.b17"), before);
}

TEST_F(EditCommand, LosesNoneOfManyEditsAtOnce) {
  constexpr int kEditors = 8;
  {
    std::vector<std::jthread> editors;
    editors.reserve(kEditors);
    for (int editor = 0; editor < kEditors; ++editor) {
      editors.emplace_back([this, editor] {
        ask({"edit", "m.b17"}, 0,
            fmt::format(
                R"-([{{"op":"add","target":"module","text":"(lemma l{} (params) (body))"}}])-",
                editor));
      });
    }
  }
  EXPECT_EQ(ask({"items", "m.b17"}).at("items").as_array().size(), 9 + kEditors);
}

using EditsDocument = Workspace;

TEST_F(EditsDocument, AnUnknownKeyIsNamed) {
  write("m.b17", "");
  for (const char* document :
       {R"({"odd": []})", R"({"version": 1, "odd": []})", R"({"odd": 1, "edits": []})",
        R"({"odd": "add", "target": "module"})", R"([{"op": "add", "odd": 1}])"}) {
    EXPECT_THAT(text_at(ask({"edit", "m.b17"}, 2, document), "/error"),
                ::testing::HasSubstr("`odd` is unknown"))
        << document;
  }
}

}  // namespace
}  // namespace b17::agent
