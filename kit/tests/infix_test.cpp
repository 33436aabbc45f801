// Showing and editing infix text.
#include <gmock/gmock.h>

#include <string>
#include <string_view>
#include <vector>

#include "b17/errors.hpp"
#include "b17/kit/edits.hpp"
#include "b17/kit/erasure.hpp"
#include "b17/kit/item_builder.hpp"
#include "b17/kit/mutations.hpp"
#include "b17/kit/repairs.hpp"
#include "b17/kit/spelling.hpp"
#include "b17/kit/variants.hpp"
#include "b17/testing.hpp"

namespace b17 {
namespace {

using ::testing::HasSubstr;

constexpr std::string_view kInfixHeader = "module m purpose \"p\";\n";

ModulePtr load_babel(std::string_view items) {
  const Checked checked =
      check_target(testing::default_pipeline(),
                   {.source = make_source("m.babel", std::string(kInfixHeader).append(items))});
  if (!checked.module) throw Fault(print(checked.diagnostics.front()));
  return checked.module;
}

Term nth_of_kind(const Module& module, Kind kind, std::size_t index = 0) {
  std::vector<Term> found;
  walk(module.tree().root(), [&](Term term) {
    if (term.kind() == kind) found.push_back(term);
  });
  return found.at(index);
}

std::string after_edit(const Module& module, const Edit& edit) {
  return apply_edits(*module.source(), {edit}).substr(kInfixHeader.size());
}

std::string after_splice(const Module& module, const Splice& splice) {
  return after_edit(module, edit_for_splice(*module.source(), splice));
}

// The new text, or the refusal.
std::string edit_babel(std::string_view items, const std::vector<Edit>& edits) {
  try {
    return apply_edits({"m.babel", std::string(kInfixHeader).append(items)}, edits)
        .substr(kInfixHeader.size());
  } catch (const EditRefused& refusal) {
    return refusal.what();
  }
}

TEST(Show, GivesBackWhatAnAuthorWrites) {
  for (const std::string claim :
       {"0 <= n < len(s) <= 0xff", "forall i in 0..n, x in s :: x != 'a' ==> s[..i] == s[i..]",
        "(forall i :: p) && exists i in 1..=n :: !(i in s)", "(p ==> p) ==> p ==> p",
        "n - (n - 1) == -(-n) * -1_000", "(b | 1) & b << 2 == ~b as% u8",
        "some(n) != none && nil() is some", "s[n := 1] ++ [i for i in 0..n] == [0; n]",
        "if p { p } else if !p { true } else { match nil() { some(_) => p, none => false } }"}) {
    const ModulePtr module = load_babel(
        "ghost fn nil() -> option<int> { none }\nlemma f(n: int, s: seq<int>, p: bool, b: u8) "
        "ensures " +
        claim + " {}");
    EXPECT_EQ(show(module->find("f")->postconditions.front()), claim);
  }
  const std::string item =
      "fn f<T: Ord>(v: &mut vec<u8>, t: &T) effects alloc { var x = 1; x += 2; v.push(1); v[0] ^= "
      "1; v.pop(); "
      "for i, _ in v { if i > 1 { break; } else if i > 0 { continue; } } }";
  EXPECT_EQ(show(load_babel(item)->tree().root()), "module m purpose \"p\"; " + item);
}

TEST(Show, WritesValuesAndTypesWithoutRecursing) {
  const ModulePtr module = load_babel(
      "data L { End, More(rest: L) } fn f(a: (vec<u8>, option<i8>), l: L, s: &mut [u8]) {}");
  const Item& item = *module->find("f");
  const auto bytes = [](std::int64_t byte) {
    return Value::sequence({Value::integer(byte), Value::integer(10)});
  };
  const Type pair = item.parameters[0]->type;
  EXPECT_EQ(show(pair, Spelling::Infix), "(vec<u8>, option<i8>)");
  EXPECT_EQ(show(*module, pair, Value::tuple({bytes('"'), Value::data("none", {})})),
            R"(("\"\n", none))");
  EXPECT_EQ(show_outcome(*module, item, {.results = {bytes(255)}}), "ok [255, 10]");
  Value list = Value::data("End", {});
  for (int link = 0; link < 100'000; ++link) list = Value::data("More", {list});
  EXPECT_EQ(show(*module, item.parameters[1]->type, list).size(), 600'003U);
  EXPECT_EQ(show(*module, item.parameters[1]->type, list, 13), "More(More(...");
}

TEST(InfixEdits, NameItemsOfABrokenFile) {
  using enum Edit::Operation;
  const std::string items =
      "// About f.\npub fn f( { data = 1;\n\n// About g.\nghost fn g() -> int { 1 }  // one\n";
  EXPECT_EQ(edit_babel(items, {{Replace, "def f", "any", "fn f() {}"}}),
            "// About f.\nfn f() {}\n\n// About g.\nghost fn g() -> int { 1 }  // one\n");
  EXPECT_EQ(edit_babel(items, {{Delete, "ghost-fn g", "any"}}),
            "// About f.\npub fn f( { data = 1;\n");
  EXPECT_THAT(edit_babel(items, {{Add, "ghost fn g", "", "lemma l() {}"}}),
              HasSubstr("1;\n\nlemma l() {}\n\n// About g."));
  EXPECT_THAT(edit_babel(items, {{Add, "module", "", "lemma l() {}"}}),
              HasSubstr("// one\n\nlemma l() {}\n"));
  EXPECT_THAT(edit_babel(items, {{Add, "module", "", "def f {}"}}),
              HasSubstr("`fn f` is there already"));
  EXPECT_THAT(edit_babel(items, {{Replace, "def f", "any", "def f {}"}}),
              HasSubstr("a half of `fn f`"));
  EXPECT_THAT(edit_babel(items, {{Replace, "def f/2.1", "any", "x"}}), HasSubstr("`piece`"));
  EXPECT_THAT(edit_babel(items, {{Delete, "fn f", "00000000"}}), HasSubstr("has moved on"));
  EXPECT_EQ(outline_items(items).back().hash, edit_hash("ghost fn g()->int{1}"));
}

TEST(InfixEdits, NameAUseByItsWholePath) {
  using enum Edit::Operation;
  EXPECT_EQ(edit_babel("use std.map;\nuse std.io;\n", {{Delete, "use std.io", "any"}}),
            "use std.map;\n");
}

TEST(InfixEdits, ReplaceAPieceThatOccursOnce) {
  const std::string items = "fn f() { a = 1; b = 1; }\nfn g() { a = 1; }";
  const auto piece = [](std::string old, std::string text) {
    return Edit{Edit::Operation::Replace, "fn f", "any", std::move(text), std::move(old)};
  };
  EXPECT_EQ(edit_babel(items, {piece("a=1; b", "a = 2; b"), piece("; b = 1", "; b = 3")}),
            "fn f() { a = 2; b = 3; }\nfn g() { a = 1; }");
  EXPECT_THAT(edit_babel(items, {piece("= 1", "= 2")}), HasSubstr("more than once, on lines 2, 2"));
  EXPECT_THAT(edit_babel(items, {piece("c", "d")}), HasSubstr("does not occur"));
  EXPECT_THAT(edit_babel(items, {piece("a = 1", "a = 12"), piece("1; b", "13; b")}),
              HasSubstr("overlap"));
  EXPECT_THAT(apply_edits({"m.b17", testing::module_text("(def f (body (return 10)))")},
                          {{Edit::Operation::Replace, "def f", "any", "2", "1"}}),
              HasSubstr("(return 20)"));
}

TEST(Repairs, AddClausesAndStatementsToInfix) {
  const ModulePtr module = load_babel(
      "fn f(n: u8) ensures true effects io {\n  var i = 0;\n  while i < n\n    invariant 0 <= i <= "
      "n, true  // why\n"
      "  { i += 1; }\n  match n { 0 => return; _ => {} }\n}");
  const Term spec = module->find("f")->declaration;
  const Term loop = nth_of_kind(*module, Kind::While);
  const build::Node claim = build::binary(Kind::Less, build::variable("n"), build::integer(9));
  const build::Nodes assertion{build::unary(Kind::Assert, claim)};
  const auto with = [&](const Splice& splice) { return after_splice(*module, splice); };
  EXPECT_THAT(with(add_clause(spec, build::unary(Kind::Requires, claim))),
              HasSubstr("u8) requires n < 9 ensures"));
  EXPECT_THAT(
      with(add_clause(spec, build::unary(Kind::Effects, build::Node::atom(Kind::Word, "alloc")))),
      HasSubstr("effects io, alloc {"));
  EXPECT_THAT(with(add_clause(loop, build::unary(Kind::Invariant, claim))),
              HasSubstr("// why\n    invariant n < 9\n  {"));
  EXPECT_THAT(with(add_before(loop, assertion)), HasSubstr("0;\n  assert n < 9;\n  while"));
  EXPECT_THAT(with(add_last(loop, assertion)), HasSubstr("{ i += 1; assert n < 9; }"));
  EXPECT_THAT(with(add_before(nth_of_kind(*module, Kind::Return), assertion)),
              HasSubstr("0 => { assert n < 9; return; } _"));
  EXPECT_THAT(with(add_items(module->tree(), {build::lemma("l", {})})),
              HasSubstr("}\n\npub lemma l() {}"));
  EXPECT_THAT(after_edit(*module, add_edit(loop, 2, "decreases n - i")),
              HasSubstr("// why\n    decreases n - i\n"));
  EXPECT_THAT(after_edit(*module, delete_edit(nth_of_kind(*module, Kind::Invariant))),
              HasSubstr("invariant true  // why"));
  EXPECT_THAT(after_edit(*module, delete_edit(nth_of_kind(*module, Kind::LetMut))),
              HasSubstr("{\n  while"));
  EXPECT_THAT(
      after_edit(*module, replace_edit(nth_of_kind(*module, Kind::LessEqual, 1)[1], "i * 2")),
      HasSubstr("0 <= i && (i * 2) <= n, true"));
  EXPECT_THAT(after_edit(*module, replace_edit(nth_of_kind(*module, Kind::Add), "n")),
              HasSubstr("{ i = n; }"));
}

TEST(Repairs, AddClausesAndStatementsToSExpressions) {
  const ModulePtr module = testing::load_items(
      "(spec f (params (c bool)) (returns) (ensures c) (effects io)) (def f (body (if c (return) "
      "(return))))");
  const Term spec = module->find("f")->declaration;
  const auto with = [&](const Splice& splice) { return apply_splice(*module->source(), splice); };
  const build::Node truth = build::boolean(true);
  EXPECT_THAT(with(add_clause(spec, build::unary(Kind::Requires, truth))),
              HasSubstr("(returns) (requires true) (ensures c)"));
  EXPECT_THAT(with(add_clause(spec, build::unary(Kind::Ensures, truth))),
              HasSubstr("(ensures c true)"));
  EXPECT_THAT(
      with(add_clause(spec, build::unary(Kind::Effects, build::Node::atom(Kind::Word, "alloc")))),
      HasSubstr("(effects alloc io)"));
  EXPECT_THAT(
      with(add_before(nth_of_kind(*module, Kind::Return), {build::unary(Kind::Assert, truth)})),
      HasSubstr("(block (assert true) (return))"));
}

// The text of a mutant must mean what the changed tree does, whatever sugar stood there.
TEST(Repairs, WriteEachMutantOfInfixAsItsTree) {
  const ModulePtr module = load_babel(R"(pub fn f(v: &mut [u8], n: u8) -> u8 {
    for i in 0..len(v) { if 1 < v[i] < n { v[i] += 2; continue; } else if (n & 3) * 2 == 4 { v.swap(0, i); } }
    match n { 7 => n_to(&mut v[0]); _ => {} }
    return (if n > 5 { 'a' } else { n }) - 1;
  }
  fn n_to(x: &mut u8) {})");
  const std::vector<Mutation> mutations = mutations_of(*module, *module->find("f"));
  EXPECT_GT(mutations.size(), 30U);
  for (const Mutation& mutation : mutations) {
    const Checked written = check_mutant(testing::default_pipeline(), *module, mutation);
    const Checked built = check_substituted(testing::default_pipeline(), *module, [&](Term term) {
      return term == mutation.node ? mutation.replacement : build::Node();
    });
    const std::string text =
        apply_splice(*module->source(), build::splice_for(mutation.node, mutation.replacement));
    ASSERT_EQ(written.module != nullptr, built.module != nullptr) << text;
    if (built.module)
      EXPECT_EQ(written.module->find("f")->impl_hash, built.module->find("f")->impl_hash) << text;
  }
}

TEST(Erasure, SeesOnlyTheRuntimeCodeOfInfix) {
  const auto module_with = [](const std::string& statements) {
    return load_babel("opaque ghost fn p() -> bool { true }\nfn f(v: &mut vec<u8>) { " +
                      statements + " }");
  };
  const ModulePtr plain =
      module_with("for i, x in v { if x > 1 { break; } } var n: u8 = 1; v.push(n);");
  const auto change = [&](const std::string& statements) {
    const ModulePtr other = module_with(statements);
    const auto at = first_runtime_change(*plain, *plain->find("f"), *other, *other->find("f"));
    return std::string(at ? at->written() : "");
  };
  EXPECT_EQ(
      change(
          "ghost var (a, b) = (0, 1); for k, y in v invariant a >= 0 { ghost if y > 0 { a = b; } "
          "if y > 1 { assert p() by { reveal p; } break; } } var m: u8 = 1; v.push(m);"),
      "");
  EXPECT_EQ(change("for i, x in v { if x > 1 { continue; } } var n: u8 = 1; v.push(n);"),
            "continue;");
  EXPECT_EQ(change("for x, i in v { if x > 1 { break; } } var n: u8 = 1; v.push(n);"),
            "if x > 1 { break; }");
}

TEST(Erasure, SeesAnAliasThatNamesAnotherModule) {
  const auto module_using = [](const std::string& path) {
    return load_babel("use " + path +
                      " as m;\nfn f(s: &[u8]) -> bool { return m.starts_with(s, s); }");
  };
  const ModulePtr before = module_using("std.vec");
  const auto changes = [&](const ModulePtr& after) {
    return first_runtime_change(*before, *before->find("f"), *after, *after->find("f")).has_value();
  };
  EXPECT_FALSE(changes(module_using("std.vec")));
  EXPECT_TRUE(changes(module_using("std.text")));
}

TEST(ItemBuilder, WrapsAGenericItemThatBorrows) {
  const ModulePtr module = load_babel("fn f<T: Ord>(v: &mut [T], x: &T, last: u16) {}");
  const Item& item = *module->find("f");
  build::Contract contract;
  build::Nodes arguments;
  for (const Variable* parameter : item.parameters) {
    contract.parameters.push_back(build::parameter(*parameter));
    arguments.push_back(build::argument(*parameter));
  }
  const Checked checked =
      check_with_items(testing::default_pipeline(), *module,
                       {build::with_generics_of(item, build::spec("g", contract, {}, {})),
                        build::def("g", {build::call("f", arguments)})});
  ASSERT_TRUE(checked.module) << print(checked.diagnostics.front());
  EXPECT_EQ(show(checked.module->find("g")->declaration),
            "pub spec g<T: Ord>(v: &mut [T], x: &T, last: u16);");
}

}  // namespace
}  // namespace b17
