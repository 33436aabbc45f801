// The agent's commands on `.babel` files.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "workspace.hpp"

namespace b17::agent {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

constexpr std::string_view kShop = R"(pub data Item(price: u8, name: vec<u8>);
pub fn price(item: &Item) -> u8 ensures result == item.price {
  return item.price;
}
pub fn doubled(item: &Item) -> u16 ensures result == 2 * item.price {
  return 2 * price(item) as u16;
}
pure fn largest(b: bool) -> u64 { if b { u64.max } else { 1 } }
fn taken<T>(v: &mut vec<T>) -> option<T> {
  if len(v) == 0 { return none; }
  return some(v.pop());
})";

using Infix = Workspace;

TEST_F(Infix, EveryFormatShowsTheFilesSpellingAndPositions) {
  write_infix("m.babel",
              "data P(x: i64, name: vec<u8>);\n"
              "fn f(p: P) -> i64 requires p.name == \"a\" ensures result > 0 { return p.x; }");
  const std::string hash = text_at(ask({"items", "m.babel"}), "/items/1/hash");
  EXPECT_THAT(
      agent({"check", "--format", "compact", "m.babel"}).out,
      StartsWith(fmt::format(
          "E-PROOF-POST fn f@3:63#{} spec f@3:50: refuted: result > 0\n input: p=P(", hash)));
  const json::value errors = ask({"check", "m.babel"}, 1);
  EXPECT_EQ(text_at(errors, "/0/item"), "fn f");
  EXPECT_THAT(text_at(errors, "/0/counterexample/p"), HasSubstr(", \"a\")"));
  EXPECT_EQ(text_at(ask({"obligations", "m.babel", "f"}), "/0/goal"), "result > 0");
  for (const char* format : {"compact", "json", "sarif"}) {
    EXPECT_THAT(agent({"check", "--format", format, "m.babel"}).out,
                AllOf(HasSubstr("result > 0"), Not(shows_s_expression())));
  }
}

class InfixRepair : public Workspace {
 protected:
  // Applies the repairs of all diagnostics at once, which must leave nothing wrong.
  std::string mended(std::string_view items) const {
    write_infix("m.babel", items);
    const json::value errors = ask({"check", "--effort", "quick", "m.babel"}, 1);
    json::array edits;
    for (const json::value& error : errors.as_array()) {
      const json::value* repairs = error.as_object().if_contains("repairs");
      if (repairs != nullptr && !repairs->as_array().empty()) edits.push_back(repairs->at(0));
    }
    ask({"edit", "m.babel"}, 0, one_line_json(edits));
    EXPECT_EQ(agent({"check", "--effort", "quick", "m.babel"}).out, "[]\n");
    return read("m.babel");
  }
};

TEST_F(InfixRepair, MendsSeveralSlipsInOneRound) {
  EXPECT_THAT(mended("fn f(n: u8) -> u8 {\n  let mut x = n\n  x = 1;\n  x\n}"),
              HasSubstr("  var x = n;\n  x = 1;\n  return x;\n"));
  EXPECT_THAT(mended("pub fn f(count: u8) -> Vec<u8> effects alloc { return [cuont]; }"),
              HasSubstr("-> vec<u8> effects alloc { return [count]; }"));
  EXPECT_THAT(mended("pub fn f() -> vec<u8> { return [1]; }"), HasSubstr("effects alloc"));
}

TEST_F(InfixRepair, AddsABoundThatIsNotRoutine) {
  EXPECT_THAT(mended(R"(fn f(n: i64) -> i64 requires 0 <= n < 1000 ensures result >= 0 {
  var slow = 0;
  var fast = 0;
  while fast < n {
    slow = (slow + fast) / 2;
    fast += fast + 1;
  }
  return fast - slow;
})"),
              HasSubstr("invariant slow <= fast"));
  EXPECT_THAT(mended(R"(fn f(v: &[u8]) -> i64 requires len(v) < 1000 ensures result <= len(v) {
  var mean = 0;
  for i, x in v invariant mean >= 0 { mean = (mean + i) / 2; }
  return mean;
})"),
              HasSubstr("invariant mean <= i"));
  EXPECT_THAT(mended(R"(fn f(n: u8) -> vec<u8> ensures len(result) == n {
  var v: vec<u8> = [];
  for i in 0..n { v = [0; len(v) + 1]; }
  return v;
})"),
              HasSubstr("invariant len(v) == i"));
}

TEST_F(Infix, AnEditNamesAnItemOrQuotesAPiece) {
  write_infix("m.babel", kShop);
  const auto edit = [&](const json::object& one, int exit_code = 0) {
    return ask({"edit", "m.babel"}, exit_code, one_line_json(one));
  };
  const json::value first = edit(
      {{"op", "replace"}, {"target", "fn doubled"}, {"piece", "2 * price"}, {"text", "price"}});
  EXPECT_THAT(read("m.babel"), HasSubstr("  return price(item) as u16;\n"));
  edit({{"op", "replace"},
        {"target", "fn doubled"},
        {"hash", text_at(first, "/hashes/fn doubled")},
        {"text", "fn doubled() {}"}});
  edit({{"op", "delete"}, {"target", "pure-fn largest"}});
  edit({{"op", "add"}, {"target", "module"}, {"text", "const N: u8 = 1;"}});
  const std::string text = read("m.babel");
  EXPECT_THAT(text, AllOf(HasSubstr("}\nfn doubled() {}\nfn taken"), HasSubstr("const N")));

  const auto refusal = [&](std::string_view piece, std::string_view hash) {
    return text_at(edit({{"op", "replace"},
                         {"target", "fn price"},
                         {"hash", hash},
                         {"piece", piece},
                         {"text", "("}},
                        1),
                   "/error");
  };
  EXPECT_THAT(refusal("item.price", "any"), HasSubstr("on lines 3, 4"));
  EXPECT_THAT(refusal("return", "any"), HasSubstr("no longer parse"));
  EXPECT_THAT(refusal("return", "00000000"), HasSubstr("moved on"));
  EXPECT_EQ(read("m.babel"), text);
}

TEST_F(Infix, SimulateGivesResultsAndWhatWasWritten) {
  write_infix("m.babel", kShop);
  EXPECT_EQ(ask({"simulate", "m.babel", "taken", "[1, -2]"}),
            parse_json(R"-({"outcome": "ok", "results": ["some(-2)"], "written": {"v": [1]},
                            "trace": [], "unchecked": [], "text": "ok some(-2) [1]"})-",
                       "expected"));
  EXPECT_EQ(text_at(ask({"simulate", "m.babel", "doubled", R"(Item(200, "tea"))"}), "/results"),
            "[400]");
  EXPECT_EQ(text_at(ask({"simulate", "m.babel", "largest", "true"}), "/results"),
            R"(["18446744073709551615"])");
  EXPECT_THAT(text_at(ask({"simulate", "m.babel", "taken"}, 2), "/error"),
              HasSubstr("not 0: (v: &mut vec<T>)"));
}

TEST_F(Infix, ImpactKeepsTheLinesOfWhatDidNotChange) {
  write_infix("m.babel", kShop);
  write_text(
      "c.babel",
      "pub fn price(item: &Item) -> u8\n  ensures result <= item.price\n{\n\n  return 0;\n}\n"
      "pub data Item(price: u8,   name: vec<u8>);  // as it was");
  const json::value answer = ask({"impact", "m.babel", "c.babel"});
  EXPECT_EQ(text_at(answer, "/changed"), R"(["fn price"])");
  EXPECT_EQ(text_at(answer, "/callers"), R"(["fn doubled"])");
  ASSERT_EQ(answer.at("broken").as_array().size(), 1);
  EXPECT_THAT(text_at(answer, "/broken/0/node"), HasSubstr("@7:3 "));
  EXPECT_EQ(text_at(answer, "/broken/0/goal"), "result == 2 * item.price");

  EXPECT_THAT(text_at(ask({"impact", "m.babel", "-"}, 2, "spec price(item: &Item);"), "/error"),
              HasSubstr("the whole of `fn price`"));
  write("c.b17", "(lemma l (params) (body))");
  EXPECT_THAT(text_at(ask({"impact", "m.babel", "c.b17"}, 2), "/error"), HasSubstr("notations"));
}

}  // namespace
}  // namespace b17::agent
