// What parses, how it is marked, and how it is laid out.
#include "grammar/grammar.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <unordered_set>
#include <vector>

#include "b17/support/random.hpp"
#include "b17/support/text.hpp"
#include "formatting/layout.hpp"
#include "parsing.hpp"
#include "reading/characters.hpp"

namespace b17::parser {
namespace {

using b17::testing::module_text;
using b17::testing::run_b17c;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

// The kinds in a module's first item, parents first, without the grammar's words.
std::vector<Kind> kinds_in(const std::string& text, Subset subset = Subset::One) {
  const Parsed parsed = parse_text(text, subset);
  EXPECT_EQ(printed(parsed.diagnostics), "");
  std::vector<Kind> kinds;
  if (parsed.tree) walk(parsed.tree->root()[3], [&](Term term) { kinds.push_back(term.kind()); });
  std::erase(kinds, Kind::Word);
  return kinds;
}

std::vector<Kind> statement_kinds(std::string_view statement, Subset subset = Subset::One) {
  const std::vector<Kind> kinds = kinds_in(with_statements(statement), subset);
  return kinds.size() < 3 ? kinds : std::vector(kinds.begin() + 3, kinds.end());
}

TEST(Kinds, OfItems) {
  using enum Kind;
  EXPECT_THAT(
      kinds_in(module_text("(spec f (params (a (ref (slice i64)))) (returns) (requires true)"
                           " (ensures false) (effects alloc panic io))")),
      ElementsAre(Spec, Name, Params, Binding, Name, RefType, SliceType, I64Type, Returns, Requires,
                  True, Ensures, False, Effects));
  EXPECT_THAT(kinds_in(module_text("(data d (t) (c (x (d t))))")),
              ElementsAre(Data, Name, List, Name, Constructor, Name, Binding, Name, AppliedType,
                          Name, NamedType));
  EXPECT_THAT(kinds_in(module_text("(ghost-fn g () int (requires a) (requires b) (body (h -1)))")),
              ElementsAre(GhostFn, Name, List, IntType, Requires, Variable, Requires, Variable,
                          Body, Apply, Name, Integer));
}

TEST(Kinds, OfStatements) {
  using enum Kind;
  EXPECT_THAT(statement_kinds("(let-mut ((x bool)) (call g (borrow v)))"),
              ElementsAre(LetMutCall, List, Binding, Name, BoolType, Call, Name, Borrow, Variable));
  EXPECT_THAT(
      statement_kinds("(let x t (replace (field (get p 0) f) 1))"),
      ElementsAre(Let, Name, NamedType, Replace, Field, Get, Variable, Integer, Name, Integer));
  EXPECT_THAT(statement_kinds(R"((while a (invariant b) (decreases c) (set d e) (panic "x")))"),
              ElementsAre(While, Variable, Invariant, Variable, Decreases, Variable, Set, Variable,
                          Variable, Panic, String));
  EXPECT_THAT(statement_kinds("(match a (case (tuple x y) (if b (block) (return (if c 1 2)))))"),
              ElementsAre(MatchStmt, Variable, Case, TuplePattern, Name, Name, IfStmt, Variable,
                          Block, Return, If, Variable, Integer, Integer));
  EXPECT_THAT(
      statement_kinds("(print (seq-build n (fn (i) (map-lit (i 1)))))"),
      ElementsAre(Print, SeqBuild, Variable, Fn, List, Name, MapLit, MapEntry, Variable, Integer));
}

TEST(Kinds, EachHaveAFormUnlessTheyAreAtoms) {
  using K = Kind;
  std::unordered_set<Kind> kinds = {K::Word,    K::Name,    K::String,    K::BoolType,
                                    K::I64Type, K::IntType, K::NamedType, K::Integer,
                                    K::True,    K::False,   K::Variable};
  for (const Form& form : all_forms()) kinds.insert(form.kind);
  for (const KindInfo& row : kKinds) {
    EXPECT_EQ(kinds.contains(row.kind), has_feature(Subset::One, row.feature)) << row.keyword;
  }
}

TEST(Subsets, ReserveTheirOwnWords) {
  const auto parses = [](const std::string& name, Subset subset) {
    return parse_text(module_text("(def " + name + " (body))"), subset).tree != nullptr;
  };
  for (const std::string& word : split(
           "alloc and assert block body bool borrow call concat contains decreases def drop "
           "effects "
           "ensures exists failures false fn forall header i64 idx if int invariant invariants io "
           "last lemma len let module msum multiset neg not occurrences or panic params print "
           "purpose push ref requires return returns seq set slice spec take true vec while",
           ' ')) {
    EXPECT_FALSE(parses(word, Subset::Zero) || parses(word, Subset::One)) << word;
  }
  for (const std::string& word : split("case data diff field get inter is iset lookup map match "
                                       "obtain rank replace tuple union update",
                                       ' ')) {
    EXPECT_TRUE(parses(word, Subset::Zero) && !parses(word, Subset::One)) << word;
  }
  EXPECT_TRUE(parses("option", Subset::One));
}

TEST(Subsets, LaterKeywordsAreApplicationsInSubsetZero) {
  using enum Kind;
  EXPECT_THAT(
      statement_kinds("(let x i64 (replace (get a 0) 1))", Subset::Zero),
      ElementsAre(Let, Name, I64Type, Apply, Name, Apply, Name, Variable, Integer, Integer));
}

TEST(Grammar, LeavesMalformedTypesAndMisplacedBorrowsToTheChecker) {
  for (const auto* statement :
       {"(let x (vec (ref (slice i64))) (borrow y))", "(let x (vec (vec int)) (neg (neg y)))"}) {
    EXPECT_TRUE(parse_text(with_statements(statement), Subset::Zero).tree) << statement;
  }
}

TEST(Text, SavedInAnyUsualWayReadsAsTheCleanFile) {
  const std::string clean = program_text("suite/cases/accept/selection_sort.b17");
  std::string saved(kByteOrderMark);
  for (const std::string& line : split(clean, '\n')) saved += fmt::format("\t{} \r\n\r\n", line);
  EXPECT_EQ(canonical(saved), canonical(clean));
  EXPECT_EQ(parse_text(saved).tree->root().position(), (Position{1, 2}));
}

TEST(Text, StringsKeepTheirBytesAndColumnsCountCodePoints) {
  const Parsed parsed = parse_text(with_statements(R"((panic "é ; (“x” \" \\") (return))"));
  const Term body = parsed.tree->root()[3][2];
  EXPECT_EQ(string_value(body[1][1]), R"(é ; (“x” " \)");
  EXPECT_EQ(body[2].position(), (Position{2, 39}));
}

TEST(Expressions, ParseByThemselves) {
  const auto parse = [](const char* text) {
    return TextParser(b17::testing::default_pipeline())
        .parse_expression(make_source("argument", text), Subset::One);
  };
  EXPECT_EQ(parse(" -5 ").tree->root().kind(), Kind::Integer);
  EXPECT_EQ(parse("(some (seq-lit 1))").tree->root().kind(), Kind::Apply);
  for (const char* text : {"", "1 2", "(some", "1)", "(return 1)", "\"a\"", "1.5"}) {
    EXPECT_EQ(parse(text).diagnostics.size(), 1U) << text;
  }
}

// Draws terms from the grammar, with any separators between their tokens.
class Generator {
 public:
  Generator(std::uint64_t seed, Subset subset) : random_(seed), subset_(subset) {}

  std::string term(Sort sort, std::size_t depth) {
    if (sort == Sort::Effects) return pick({"(effects)", "(effects alloc io)"});
    if (sort == Sort::String) return pick({R"("")", R"x("a \"b\" (\\ é;)")x"});
    if (sort == Sort::Integer) return pick({"0", "-12", "123456789012345678901234567890"});
    if (sort == Sort::Name || sort == Sort::Variable) return name();
    const bool stop = depth > kDepth || random_.below(4) == 0;
    if (sort == Sort::Initializer && (stop || subset_ == Subset::Zero)) sort = Sort::Expression;
    if (sort == Sort::Place && (stop || subset_ == Subset::Zero)) return name();
    if (sort == Sort::Type && stop) return pick({"bool", "i64", "int"});
    if (sort == Sort::Expression && stop) return pick({name(), "true", term(Sort::Integer, 0)});
    if (sort == Sort::Statement && depth > kDepth) return "(block)";
    std::vector<const Form*> forms;
    for (const Form& form : all_forms()) {
      if (form.sort == sort && form.is_in(subset_)) forms.push_back(&form);
    }
    return list(*forms[random_.below(forms.size())], depth);
  }

 private:
  static constexpr std::size_t kDepth = 7;

  std::string list(const Form& form, std::size_t depth) {
    if (form.kind == Kind::Neg) return "(neg x)";
    std::string text = fmt::format("({}", form.head);
    for (const Slot& slot : form.slots) {
      const std::uint64_t least = slot.optional ? 0 : 1;
      const std::uint64_t most = slot.repeats ? 4 : 1;
      for (std::uint64_t count = least + random_.below(most - least + 1); count > 0; --count) {
        text += pick({" ", " ", "\n", "\t", "\r\n  "});
        text += term(slot.sort, depth + 1);
      }
    }
    return text + pick({")", ")", " )"});
  }

  std::string name() { return pick({"x", "y2", "a_rather_long_name"}); }
  std::string pick(const std::vector<std::string>& texts) {
    return texts[random_.below(texts.size())];
  }

  SplitMix64 random_;
  Subset subset_;
};

std::vector<Kind> all_kinds(Term root) {
  std::vector<Kind> kinds;
  walk(root, [&](Term term) { kinds.push_back(term.kind()); });
  return kinds;
}

TEST(RoundTrip, PrintingAndParsingChangeNothing) {
  std::unordered_set<Kind> seen;
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    const Subset subset = seed % 3 == 0 ? Subset::Zero : Subset::One;
    const std::string text = Generator(seed, subset).term(Sort::Module, 0);
    const Parsed first = parse_text(text, subset);
    ASSERT_TRUE(first.tree) << "seed " << seed << "\n" << printed(first.diagnostics);
    const Term module = first.tree->root();
    const std::vector<Kind> kinds = all_kinds(module);
    seen.insert(kinds.begin(), kinds.end());
    for (const std::string& again : {lay_out(module, 0), canonical_text(module), print(module)}) {
      const Parsed second = parse_text(again, subset);
      ASSERT_TRUE(second.tree) << "seed " << seed << "\n" << printed(second.diagnostics);
      ASSERT_EQ(print(second.tree->root()), print(module)) << "seed " << seed;
      ASSERT_EQ(all_kinds(second.tree->root()), kinds) << "seed " << seed;
      ASSERT_EQ(lay_out(second.tree->root(), 0), lay_out(module, 0)) << "seed " << seed;
    }
  }
  EXPECT_GT(seen.size(), 100U);
}

TEST(Layout, KeepsTheTasksAsTheyAreWrittenAndWithinTheWidth) {
  for (const std::string& path : b17::testing::programs_in("suite/accept")) {
    const std::string text = read_file(path);
    EXPECT_EQ(lay_out(parse_text(canonical(text)).tree->root(), 0) + "\n", text) << path;
    for (const std::string& line : split(text, '\n')) EXPECT_LE(width_of(line), kLineWidth) << line;
  }
}

TEST(Layout, IndentsFromTheColumnThatItStartsIn) {
  const Parsed parsed = parse_text(with_statements("(while a (decreases b) (print c))"));
  EXPECT_EQ(lay_out(parsed.tree->root()[3][2][1], 4),
            "(while a\n      (decreases b)\n      (print c))");
}

TEST(Fmt, PrintsCanonicalBytesWithNoFinalNewline) {
  const ProcessResult result = run_b17c(
      {"fmt", "--canonical", "-"},
      R"(( module m (header (purpose "a  b") (invariants "") (failures "")) (def f  (body)) ))");
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_EQ(result.out, R"((module m (header (purpose "a  b") (invariants "") (failures "")))"
                        "\n(def f (body)))");
}

TEST(Fmt, ChecksThenWritesAndLeavesABrokenFileAlone) {
  const TemporaryFolder folder;
  const std::string tidy = program_text("suite/accept/gcd.b17");
  const std::string untidy = folder.write("untidy.b17", canonical(tidy));
  const std::string broken = folder.write("broken.b17", "(module");

  const ProcessResult check = run_b17c({"fmt", "--check", untidy});
  EXPECT_EQ(check.exit_code, 1);
  EXPECT_EQ(check.out, untidy + ": not formatted\n");
  EXPECT_EQ(read_file(untidy), canonical(tidy));

  const ProcessResult write = run_b17c({"fmt", "--write", broken, untidy});
  EXPECT_EQ(write.exit_code, 1);
  EXPECT_THAT(write.out, HasSubstr("E-PARSE-001"));
  EXPECT_EQ(read_file(broken), "(module");
  EXPECT_EQ(read_file(untidy), tidy);
  EXPECT_EQ(run_b17c({"fmt", "--check", untidy}).exit_code, 0);
}

TEST(Fmt, RefusesFlagsThatContradictEachOther) {
  EXPECT_THAT(run_b17c({"fmt", "--write", "-"}).err, HasSubstr("standard input"));
  EXPECT_THAT(run_b17c({"fmt", "--write", "--check", "x.b17"}).err, HasSubstr("only one"));
}

}  // namespace
}  // namespace b17::parser
