#include "b17/kit/edits.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "b17/support/digest.hpp"
#include "b17/testing.hpp"

namespace b17 {
namespace {

constexpr std::string_view kEditedHead =
    "(module m (header (purpose \"a (lemma x (\") (invariants \"\\\"\") (failures \"\"))";

std::string around_items(std::string_view items) {
  return std::string(kEditedHead).append(items).append(")\n");
}

Edit blind(Edit::Operation operation, std::string target, std::string text = {}) {
  return {operation, std::move(target), std::string(kAnyHash), std::move(text)};
}
Edit adding(std::string target, std::string text) {
  return blind(Edit::Operation::Add, std::move(target), std::move(text));
}
Edit replacing(std::string target, std::string text) {
  return blind(Edit::Operation::Replace, std::move(target), std::move(text));
}
Edit deleting(std::string target) { return blind(Edit::Operation::Delete, std::move(target)); }

// The items afterwards, or why the edits were refused.
std::string after_edits(std::string_view items, const std::vector<Edit>& edits) {
  try {
    const std::string text = apply_edits({"m", around_items(items)}, edits);
    return text.substr(kEditedHead.size(), text.size() - kEditedHead.size() - 2);
  } catch (const EditRefused& refusal) {
    return refusal.what();
  }
}

TEST(Edits, HashesIgnoreLayoutAndNeedNoParser) {
  const std::string hash = sha256("(lemma a (params) (body))").substr(0, 8);
  for (const std::string_view rest : {"", "\n(def b (body (return)", "\n(def b (body)))) x"}) {
    const auto items =
        outline_items(around_items("\r\n( lemma a\t(params)\r\n (body) )" + std::string(rest)));
    ASSERT_EQ(items.size(), rest.empty() ? 1 : 2);
    EXPECT_EQ(items[0].name, "lemma a");
    EXPECT_EQ(items[0].hash, hash);
    EXPECT_EQ(items[0].line, 2);
  }
  EXPECT_NE(edit_hash("(panic \"a b\")"), edit_hash("(panic \"a  b\")"));
}

TEST(Edits, KeepTheLayoutAndDoNotShiftEachOther) {
  EXPECT_EQ(after_edits("\n  (def f\n    (body\n\t(a)\n\t(b  1)\n\t(c)))",
                        {deleting("def f/2.1"), adding("def f/2.3", "(x) (y)"),
                         replacing("def f/2.2.1@9:9", "2"), adding("def f/2.4", "(z)"),
                         adding("def f", "(spec f (params))"), adding("module", "(def g (body))")}),
            "\n  (spec f (params))\n  (def f\n    (body\n\t(b  2)\n\t(x) (y)\n\t(c)\n\t(z)))"
            "\n  (def g (body))");
  EXPECT_EQ(after_edits("\r\n (def f (body))", {adding("def g", "(def g\n(body))")}),
            "\r\n (def f (body))\r\n (def g\r\n(body))");
  EXPECT_EQ(after_edits(" (def f (a b) ())", {deleting("def f/2.0"), adding("def f/3.0", "c"),
                                              adding("def f/3.0", "d")}),
            " (def f (b) (c d))");
  EXPECT_EQ(after_edits("", {adding("module", "(def f (body))")}), " (def f (body))");
  EXPECT_EQ(after_edits("\n(def f (body))\n(def g (body))", {deleting("def f"), deleting("def f")}),
            "\n(def g (body))");
}

TEST(Edits, AreRefusedWithTheCause) {
  using ::testing::HasSubstr;
  const auto refusal = [](const std::vector<Edit>& edits) {
    return after_edits(" (def sum (body (a)))", edits);
  };
  const std::string hash = edit_hash("(def sum (body (a)))");
  EXPECT_THAT(refusal({{Edit::Operation::Delete, "def sum", "12345678"}}),
              HasSubstr("moved on from 12345678 to " + hash));
  EXPECT_THAT(refusal({{Edit::Operation::Delete, "def sum"}}), HasSubstr(hash));
  EXPECT_THAT(refusal({deleting("def sun")}), HasSubstr("did you mean `def sum`"));
  EXPECT_THAT(refusal({deleting("def sum/2.2")}), HasSubstr("has 2 parts"));
  EXPECT_THAT(refusal({adding("def sum/1.0", "x")}), HasSubstr("has 0 parts"));
  EXPECT_THAT(refusal({deleting("def sum/2..1")}), HasSubstr("a target is"));
  EXPECT_THAT(refusal({replacing("def sum/2.1", "(b)) (c")}), HasSubstr("don't match"));
  EXPECT_THAT(refusal({replacing("def sum/2.1", " ")}), HasSubstr("empty"));
  EXPECT_THAT(refusal({adding("module", "(def sum (body))")}), HasSubstr("there already"));
  EXPECT_THAT(refusal({deleting("module")}), HasSubstr("can't be deleted"));
  EXPECT_THAT(refusal({deleting("def sum/2"), adding("def sum/2.1", "x")}),
              HasSubstr("edits 1 and 2 overlap"));
}

TEST(Edits, ReplacingABrokenItemMendsTheFile) {
  for (const std::string_view broken : {" (def f (body", " (def f (body)))) x)"}) {
    for (const std::string next : {"", " (def g (body))"}) {
      EXPECT_EQ(after_edits(std::string(broken) + next, {replacing("def f", "(def f (body))")}),
                " (def f (body))" + next);
    }
  }
}

TEST(Edits, FromAnySpliceChangeTheSameTokens) {
  const Source source{"m", around_items("\n (def f (body (let x (+ 1 2)\n (g)))\n (def g (b)\n")};
  for (std::uint32_t at = 0; at < source.text.size(); ++at) {
    if (source.text[at] != ')') continue;
    for (const Splice& splice :
         {Splice{at, at, " x"}, Splice{at + 1, at + 1, ")"}, Splice{at, at + 1, ""}}) {
      EXPECT_EQ(edit_hash(apply_edits(source, {edit_for_splice(source, splice)})),
                edit_hash(apply_splice(source, splice)))
          << at;
    }
  }
}

TEST(Edits, FromNodesCarryTheirTargetAndHash) {
  const SourcePtr source = make_source("m", around_items(" (lemma a (params) (body))"));
  const TreePtr tree = testing::default_pipeline().get<Parser>().parse(source, Subset::One).tree;
  const Term lemma = tree->root()[3];
  EXPECT_THAT(apply_edits(*source, {add_edit(lemma[3], 1, "(assert true)"), delete_edit(lemma[2]),
                                    replace_edit(tree->root()[2][3][1], "\"None.\"")}),
              ::testing::EndsWith("(failures \"None.\")) (lemma a (body (assert true))))\n"));
}

}  // namespace
}  // namespace b17
