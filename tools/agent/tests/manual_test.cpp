// The manuals and the pages of the codes, with every example in them.
#include "manual.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "b17/kit/explanations.hpp"
#include "b17/kit/roles/documenter.hpp"
#include "b17/kit/roles/guide.hpp"
#include "b17/support/text.hpp"
#include "workspace.hpp"

namespace b17::agent {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsSupersetOf;
using ::testing::Not;
using ::testing::StartsWith;

std::size_t occurrences_of(std::string_view piece, std::string_view text) {
  std::size_t count = 0;
  for (auto at = text.find(piece); at != std::string::npos; at = text.find(piece, at + 1)) ++count;
  return count;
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
    const std::vector<Example> examples = examples_in(manual, Spelling::SExpression);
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

using ManualsEdit = Workspace;

TEST_F(ManualsEdit, AppliesToItsFirstExample) {
  const std::string manual = manual_text(Subset::One, true);
  write_text("m.b17", examples_in(manual, Spelling::SExpression).at(0).program);
  std::string edits = split(manual.substr(manual.find("```json")), '\n').at(1);
  edits.replace(edits.find("HASH"), 4, text_at(ask({"items", "m.b17"}), "/items/1/hash"));
  ask({"edit", "m.b17"}, 0, edits);
  EXPECT_THAT(read("m.b17"), HasSubstr("(decreases (- (+ (len a) 1) i))"));
  EXPECT_EQ(agent({"check", "m.b17"}).exit_code, 0);
}

TEST(Manual, PointsFromTheDefaultSubsetToTheInfixOne) {
  EXPECT_THAT(testing::run_b17c({"manual"}).out,
              AllOf(StartsWith("# Babel-17 (B17-1)"), HasSubstr("`b17c manual --subset 2`")));
}

// scripts/bench counts its tokens, of which the limit is 6,000. It has over 3 bytes for each.
TEST(InfixManual, IsShortAndEveryExampleHasItsStatedOutcome) {
  const std::string manual = testing::run_b17c({"manual", "--subset", "2"}).out;
  EXPECT_LE(manual.size(), 18'000);
  EXPECT_THAT(manual,
              AllOf(HasSubstr("--effort quick"), Not(HasSubstr("{{")), Not(shows_s_expression())));
  EXPECT_THAT(manual_text(Subset::Two, /*tools=*/false), Not(HasSubstr("b17c ")));
  const std::vector<Example> examples = examples_in(manual, Spelling::Infix);
  // No block goes untested: the only other one is the edit.
  EXPECT_EQ(occurrences_of("```", manual), 2 * (examples.size() + 1));
  for (const Example& example : examples) {
    EXPECT_THAT(outcome_of(example.program, "2"), ElementsAre(example.outcome)) << example.program;
  }
}

// An entry of the index is "- `MODULE`…: NAME NAME; ghost NAME, which …".
TEST(InfixManual, IndexesEveryModuleOfStdByNamesThatItHas) {
  const std::string manual = manual_text(Subset::Two, false);
  const std::vector<ModuleDoc> modules = testing::default_pipeline().get<Documenter>().library();
  ASSERT_FALSE(modules.empty());
  for (const ModuleDoc& module : modules) {
    const std::size_t entry = manual.find(fmt::format("- `{}`", split(module.name, '.').back()));
    ASSERT_NE(entry, std::string::npos) << module.name;
    const std::size_t begin = manual.find(": ", entry) + 2;
    for (const std::string& run :
         split(manual.substr(begin, manual.find('\n', begin) - begin), ';')) {
      for (const std::string& name : split(run.substr(0, run.find(',')), ' ')) {
        if (name == "ghost" || name == "lemmas") continue;
        EXPECT_EQ(std::ranges::count(module.items, name, &ItemDoc::name), 1)
            << module.name << " lacks " << name;
      }
    }
  }
}

TEST_F(ManualsEdit, AppliesToTheFirstInfixExample) {
  const std::string manual = manual_text(Subset::Two, true);
  write_text("m.babel", examples_in(manual, Spelling::Infix).at(0).program);
  ask({"edit", "m.babel"}, 0, split(manual.substr(manual.find("```json")), '\n').at(1));
  EXPECT_THAT(read("m.babel"), HasSubstr("assert !(key in a); return none;"));
  EXPECT_EQ(agent({"check", "m.babel"}).exit_code, 0);
}

TEST(Explain, EveryInfixPageShowsOnlyInfixAndItsExampleGetsItsCode) {
  std::size_t examples = 0;
  for (const std::string& code : explained_codes()) {
    EXPECT_THAT(code_text(code, Spelling::Infix), Not(shows_s_expression())) << code;
    const json::value answer = explain(code, Spelling::Infix);
    for (const json::value& example : answer.at("examples").as_array()) {
      EXPECT_EQ(text_at(example, "/file"), code + ".babel");
      const std::string pipeline = code == "W-INFERRED" ? "infer" : "default";
      EXPECT_THAT(outcome_of(text_at(example, "/program"), "2", pipeline), ElementsAre(code));
      ++examples;
    }
  }
  EXPECT_GE(examples, 30);
  EXPECT_THAT(explained_codes(), IsSupersetOf(stems_in(data_path("manual/codes/infix"), ".md")));
}

TEST(Explain, TheManualGivesACodesPageInTheSubsetsSpelling) {
  EXPECT_THAT(testing::run_b17c({"manual", "div"}).out,
              AllOf(StartsWith("# E-PROOF-DIV\n"), HasSubstr("(return (/ a b))")));
  EXPECT_THAT(testing::run_b17c({"manual", "--subset", "2", "E-PROOF-DIV"}).out,
              HasSubstr("return a / b;"));
  const ProcessResult unknown = testing::run_b17c({"manual", "E-OWN-01"});
  EXPECT_EQ(unknown.exit_code, 2);
  EXPECT_THAT(unknown.err, HasSubstr("did you mean `E-OWN-001`?"));
}

TEST(Explain, EveryExampleGetsItsCodeAndNoOther) {
  std::size_t examples = 0;
  for (const std::string& code : explained_codes()) {
    const json::value answer = explain(code, Spelling::SExpression);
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
  for (int family = 0; family <= static_cast<int>(Family::Cost); ++family) {
    const std::string_view name = family_name(static_cast<Family>(family));
    emitted.insert(text_at(explain(name, Spelling::SExpression), "/code"));
  }
  EXPECT_THAT(explained_codes(), ::testing::ElementsAreArray(emitted));
}

}  // namespace
}  // namespace b17::agent
