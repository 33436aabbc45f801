// What later stages and users rely on: annotations, hashes, used modules, size and the commands.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cstddef>
#include <string>
#include <vector>

#include "b17/support/json.hpp"
#include "b17/testing.hpp"

namespace b17::checker {
namespace {

// With i64 read as int, and vectors and slices as seqs.
std::string erased(Type type) {
  EXPECT_FALSE(is_one_of(type.kind(), TypeKind::Parameter, TypeKind::Open, TypeKind::Invalid));
  std::string text = std::to_string(static_cast<int>(type.kind()));
  if (type.is_integer()) text = "int";
  if (type.is_sequence()) text = "seq";
  for (const Type part : type.arguments()) text += "(" + erased(part) + ")";
  return text;
}

void expect_meetings(const Module& module, Term term) {
  const Meaning& meaning = module.meaning(term);
  const auto meets = [&](Term value, Type type) {
    EXPECT_EQ(erased(module.type_of(value)), erased(type)) << node_id(value);
  };
  const Kind kind = term.kind();
  if (kind == Kind::Equal || kind == Kind::NotEqual || kind == Kind::Concat ||
      kind == Kind::Union) {
    meets(term[1], module.type_of(term[2]));
  } else if (kind == Kind::If) {
    for (const Term branch : term.children(2)) meets(branch, meaning.type);
  } else if (kind == Kind::SeqLit || kind == Kind::IsetLit) {
    for (const Term entry : term.operands()) meets(entry, meaning.type.element());
  } else if (kind == Kind::Idx || kind == Kind::Last) {
    meets(term, module.type_of(term[1]).element());
  } else if (kind == Kind::Contains || kind == Kind::Lookup || kind == Kind::Update) {
    meets(term[2], module.type_of(term[1]).element());
  } else if (kind == Kind::Let || kind == Kind::LetMut) {
    EXPECT_EQ(module.type_of(term[3]), module.variable(term[1]).type) << node_id(term);
  } else if (kind == Kind::Apply) {
    for (std::size_t i = 0; i < term.operands().size(); ++i) {
      meets(term[i + 1], meaning.item->kind == Kind::Data
                             ? module.types().field_type(meaning.type, meaning.constructor, i)
                             : meaning.item->parameters[i]->type);
    }
  }
}

void expect_annotated(const Module& module) {
  walk(module.tree().root(), [&](Term term) {
    const Meaning& meaning = module.meaning(term);
    if (is_type(term.kind()) || is_expression(term.kind())) {
      ASSERT_TRUE(meaning.type) << node_id(term);
    }
    if (is_expression(term.kind())) erased(meaning.type);
    if (term.kind() == Kind::Variable) {
      ASSERT_NE(meaning.variable, nullptr) << node_id(term);
      EXPECT_EQ(module.meaning(meaning.variable->declaration).variable, meaning.variable);
    }
    expect_meetings(module, term);
  });
}

TEST(Annotations, CoverEveryAcceptedProgram) {
  for (const char* folder : {"suite/accept", "suite/cases/accept", "library"}) {
    for (const std::string& path : testing::programs_in(folder)) {
      expect_annotated(*testing::load_file(path));
    }
  }
}

TEST(Annotations, LeaveNoTypeOpen) {
  for (const char* claim :
       {"(== (seq-lit) s)", "(== (concat (take (seq-lit) 0) s) s)", "(idx (seq-lit) 0)",
        "(== (if true (vec-new) s) (vec-new))", "(== (seq-lit (seq-lit) (vec-new)) (seq-lit s))",
        "(== (get (tuple (seq-lit) (vec-new)) 0) s)", "(== (field (some (seq-lit)) value) s)",
        "(== (some (vec-new)) (some s))", "(contains (seq-lit (seq-lit)) s)",
        "(== (vec-new) (seq-lit (multiset s)))", "(== (multiset (seq-lit)) (multiset s))",
        "(== (lookup (map-lit ((seq-lit) (seq-lit))) s) s)", "(== (len (seq-lit (vec-new))) 1)",
        "(contains (update (map-lit (1 (seq-lit))) 2 s) 1)", "(is some (some (iset-lit)))",
        "(== (seq-build 1 (fn (i) (seq-lit))) (seq-lit s))"}) {
    SCOPED_TRACE(claim);
    expect_annotated(
        *testing::load_items(fmt::format("(ghost-fn g ((s (seq bool))) bool (body {}))", claim)));
  }
}

std::string last_hashes(const std::string& items) {
  const ModulePtr module = testing::load_items(items);
  return module->items().back().spec_hash + module->items().back().impl_hash;
}

TEST(Hashes, AreTheReleasedOnes) {
  std::vector<std::string> arguments = {"hash"};
  for (const char* name :
       {"count_negative", "magnitude", "selection_sort", "truncating_division"}) {
    arguments.push_back(testing::source_path(fmt::format("suite/cases/accept/{}.b17", name)));
  }
  EXPECT_EQ(testing::run_b17c(arguments).out,
            read_file(testing::source_path("suite/cases/hashes.txt")));
  EXPECT_TRUE(
      testing::load_items("")->find_data("option")->spec_hash.starts_with("spec0:54bdacfa"));
}

TEST(Hashes, IgnoreNamesButNotWhichIsMeant) {
  const auto program = [](const char* type, const char* local, const char* field,
                          const char* constructor) {
    return last_hashes(fmt::format(
        "(data {0} () (one (a i64)) (two (b i64))) (spec f (params (p {0})) (returns (r i64)) "
        "(requires (is {3} p)) (effects)) (def f (body (let {1} i64 (field p {2})) (return {1})))",
        type, local, field, constructor));
  };
  EXPECT_EQ(program("t", "x", "a", "one"), program("f", "r", "a", "one"));
  EXPECT_NE(program("t", "x", "a", "one"), program("t", "x", "b", "one"));
  EXPECT_NE(program("t", "x", "a", "one"), program("t", "x", "a", "two"));
}

TEST(UsedModules, ComeIntoScopeAndCanClash) {
  const auto check_user = [](const char* items) {
    return check_target(
        testing::default_pipeline(),
        {.source = make_source("user", testing::module_text(items)),
         .uses = {make_source("used", testing::module_text("(ghost-fn one () int (body 1))"))}});
  };
  const Checked user = check_user("(ghost-fn two () int (body (+ (one) (one))))");
  ASSERT_TRUE(user.module);
  EXPECT_EQ(user.module->find("one")->origin, Origin::Used);
  EXPECT_EQ(user.module->find("two")->spec_mentions, std::vector{user.module->find("one")});
  EXPECT_EQ(check_user("(lemma one (params) (body))").diagnostics.at(0).message,
            "`one` is already a ghost-fn, on line 2 of used");
}

TEST(Scale, LongChainsOfItems) {
  constexpr int kLength = 50'000;
  std::string items = "(data top () (mk (x (d0 top)))) (ghost-fn all ((a top)) int (body (g0)))\n";
  for (int i = 0; i < kLength; ++i) {
    items += fmt::format(
        "(ghost-fn g{0} () int (body (g{1})))\n"
        "(data d{0} (t) (c{0} (x (d{1} (tuple t t)))))\n",
        i, i + 1);
  }
  items +=
      fmt::format("(ghost-fn g{0} () int (body 0)) (data d{0} (t) (e) (f (x t) (y t)))", kLength);
  EXPECT_EQ(testing::load_items(items)->own_items().size(), (2U * kLength) + 4);
}

TEST(CheckCommand, ExitCodesAndFormats) {
  const std::string wrong = testing::module_text("(ghost-fn g () int (body y))");
  const auto first_run = testing::run_b17c({"check", "--format", "json", "-"}, wrong);
  EXPECT_EQ(first_run.exit_code, 1);
  EXPECT_EQ(parse_json(first_run.out, "output").at(0).at("node"), "ghost-fn g/4.1@2:26");
  const auto sarif = testing::run_b17c({"check", "--format", "sarif", "-"}, wrong);
  EXPECT_EQ(parse_json(sarif.out, "output").at("version"), "2.1.0");
  EXPECT_EQ(testing::run_b17c({"hash", "-"}, wrong).exit_code, 1);
  EXPECT_EQ(testing::run_b17c({"check", "-"}, testing::module_text("")).exit_code, 0);
  EXPECT_EQ(testing::run_b17c({"check", "--format", "xml", "-"}, wrong).exit_code, 2);
}

}  // namespace
}  // namespace b17::checker
