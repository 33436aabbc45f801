// `use`, `pub`, qualified names, opaque data and methods.
#include <string>
#include <vector>

#include "b17/kit/spelling.hpp"
#include "b17/kit/variants.hpp"
#include "b17/support/files.hpp"
#include "program.hpp"

namespace b17::checker {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr std::string_view kShapes = R"(
pub data Shape { Dot, Circle(r: u8) }
pub opaque data Stack<T>(items: vec<T>);
data Secret(n: i64);
pub const LIMIT: u8 = 9;
ghost fn hidden<T>(s: Stack<T>) -> seq<T> { s.items }
pub ghost fn view<T>(s: Stack<T>) -> seq<T> { hidden(s) }
pub opaque ghost fn depth<T>(s: Stack<T>) -> int { len(s.items) }
pub opaque ghost fn twice(n: int) -> int { 2 * n }
fn helper() -> i64 { return 1; }
fn grow<T>(s: &Stack<T>) {}
pub fn new<T>() -> Stack<T> ensures len(view(result)) == 0 { return Stack([]); }
pub fn push<T>(s: &mut Stack<T>, x: T) effects alloc { s.items.push(x); }
pub fn pop<T>(s: &mut Stack<T>) -> T requires len(view(s)) > 0 { return s.items.pop(); }
pub fn size<T>(s: &Stack<T>) -> u32 { return 0; }
pub fn area(s: Shape) -> u32 { return 0; }
pub fn double(n: u8) -> u32 { return 0; }
pub lemma law<T>(s: Stack<T>, i: int) ensures len(view(s)) >= 0 {}
)";

constexpr std::string_view kQueue = R"(
pub data Shape { Dot, Circle(r: u8) }
pub data Queue(items: vec<u8>);
fn helper() -> bool { return true; }
pub fn size(q: &Queue) -> bool { return true; }
pub fn push(q: &mut Queue) {}
)";

std::vector<SourcePtr> two_modules() { return {babel("shapes", kShapes), babel("queue", kQueue)}; }

std::vector<std::string> callees_in(const Module& module, std::string_view function) {
  std::vector<std::string> names;
  walk(module.find(function)->body, [&](Term term) {
    const Item* item = module.meaning(term).item;
    if (item != nullptr && item->kind != Kind::Data) names.emplace_back(item->name);
    if (is_one_of(term.kind(), Kind::Push, Kind::Pop)) names.emplace_back(keyword(term.kind()));
  });
  return names;
}

TEST(Modules, NameItemsTypesConstructorsAndPatternsWithAQualifier) {
  expect_labels(
      "use shapes; use queue as q;",
      {
          {"fn helper() -> u8 { return shapes.LIMIT; }", ""},
          {"fn f(s: shapes.Shape) -> u8 { match s { shapes.Dot => return 0; shapes.Circle(r) => "
           "return r; } }",
           ""},
          {"fn f() -> bool { return shapes.Circle(1) is shapes.Circle && q.Dot == q.Dot; }", ""},
          {"fn f(s: &shapes.Stack<u8>) { shapes.law(s, 0); forall i in 0..3 :: shapes.law(s, i); "
           "reveal shapes.depth; }",
           ""},
          {"fn f(shapes: u8) -> u32 { return shapes.double(shapes) + shapes.LIMIT + "
           "shapes.double(); }",
           ""},
          {"data Stack(n: i64); fn f(s: Stack, t: shapes.Stack<Stack>) {}", ""},
          {"fn f(s: shapes.Shape) -> q.Shape { return s; }", "E-TYPE-001", "`q.Shape`"},
          {"fn f(s: shapes.Shape) -> bool { return s is q.Dot; }", "E-TYPE-001"},
          {"fn f(s: shapes.Shape) { match s { q.Dot => {} _ => {} } }", "E-TYPE-001"},
          {"fn f(s: q.Shape) { match s { q.Dot => {} } }", "E-TYPE-001",
           "no arm for `q.Circle(_)`"},
          {"fn f() { let g = shapes.area; }", "E-TYPE-001", "not a value"},
          {"fn f() { shapes.LIMIT = 3; }", "E-OWN-003"},
          {"fn f(x: queue.Queue) {}", "E-USES", "by the name `q`"},
          {"use shapes as q;", "E-USES", "already stands for `queue`"},
      },
      two_modules());
}

TEST(Modules, HideWhatIsPrivateOrOpaque) {
  expect_labels(
      "use shapes;",
      {
          {"fn f() -> i64 { return shapes.helper(); }", "E-USES", "private to the module `shapes`"},
          {"fn f(s: shapes.Secret) {}", "E-USES"},
          {"fn f() { let s = shapes.Secret(1); }", "E-USES"},
          {"fn f(s: &shapes.Stack<u8>) { s.grow(); }", "E-USES", "private"},
          {"lemma l(s: shapes.Stack<u8>) ensures len(shapes.hidden(s)) >= 0 {}", "E-USES"},
          {"fn f() { let s = shapes.Stack([1]); }", "E-USES", "opaque"},
          {"fn f(s: &shapes.Stack<u8>) -> i64 { return len(s.items); }", "E-USES", "opaque"},
          {"fn f(s: &mut shapes.Stack<u8>) { s.items = []; }", "E-USES", "opaque"},
          {"fn f(s: &shapes.Stack<u8>) requires len(s.items) > 0 {}", "E-USES", "opaque"},
          {"fn f(s: shapes.Stack<u8>) { let shapes.Stack(v) = s; }", "E-USES", "opaque"},
          {"fn f(s: shapes.Stack<u8>) { match s { Stack(v) => {} } }", "E-USES", "opaque"},
          {"ghost fn g(s: shapes.Stack<u8>) -> bool { s is shapes.Stack }", "E-USES", "opaque"},
          {"fn f(s: &shapes.Stack<u8>) requires len(shapes.view(s)) > 0, s.view()[0] == 1 {}", ""},
          {"data Own(n: i64); pub data Shown(x: Own);", "E-USES"},
          {"data Own(n: i64); pub opaque data Shown(x: Own);", ""},
          {"data Own(n: i64); pub spec f(x: Own);", "E-USES"},
          {"const N: u8 = 1; pub ghost fn g(x: int) -> bool requires x < N { true }", "E-USES"},
          {"const N: u8 = 1; pub ghost fn g(x: int) -> bool { x < N }", ""},
          {"const N: u8 = 1; pub spec f() -> u8; def f ensures result == N { return N; }", ""},
      },
      two_modules());
}

TEST(Modules, OfAnotherPackageKeepHiddenDefinitionsFolded) {
  expect_labels("use kit.shapes;",
                {
                    {"lemma l() { reveal shapes.twice; }", ""},
                    {"lemma l() { reveal shapes.depth; }", "E-USES", "can't be revealed"},
                },
                {babel("shapes", kShapes, "kit")});
}

TEST(Modules, InAPackageUseEachOtherByTheirNames) {
  const ModulePtr module = load_program(
      babel("app",
            "use base; use kit.top; fn f() -> bool { return base.one() && top.two() == 1; }"),
      {babel("base", "pub fn one() -> i64 { return 1; }", "kit"),
       babel("top", "use base; pub fn two() -> i64 { return base.one(); }", "kit"),
       babel("base", "pub fn one() -> bool { return true; }")});
  EXPECT_THAT(callees_in(*module, "f"), ElementsAre("base.one", "kit.top.two"));
  EXPECT_THAT(callees_in(*module, "top.two"), ElementsAre("kit.base.one"));
  EXPECT_THAT(all_printed(check_program(babel("app", ""), {babel("a", ""), babel("a", "")})),
              HasSubstr("two modules are called `a`"));
}

TEST(Modules, SeekAMethodInTheModuleOfItsReceiverAndThenInScope) {
  const ModulePtr module = load_program(babel("app", R"(
      use shapes; use queue;
      data Own(stack: shapes.Stack<queue.Queue>);
      fn size(o: &Own) -> i64 { return 0; }
      fn grow(s: &shapes.Stack<queue.Queue>) {}
      fn push(o: &mut Own) {}
      fn f(o: &mut Own) {
        var all = [];
        all.push(shapes.new());
        all[0].push(queue.Queue([]));
        var q = all[0].pop();
        q.push();
        let sizes = (o.size(), o.stack.size(), all[0].pop().size());
        o.push();
        o.stack.grow();
        o.stack.law(len([1] ++ [2]));
        forall i in 0..2 :: o.stack.law(i);
        let n = shapes.LIMIT.double();
      })"),
                                        two_modules());
  EXPECT_THAT(callees_in(*module, "f"),
              ElementsAre("push", "shapes.new", "shapes.push", "shapes.pop", "queue.push", "size",
                          "shapes.size", "queue.size", "shapes.pop", "push", "grow", "shapes.law",
                          "shapes.law", "shapes.double", "shapes.LIMIT"));
}

TEST(Modules, GiveMethodsToValuesThatComeThroughAThirdModule) {
  const SourcePtr maker = babel("maker", "use shapes; pub spec make() -> shapes.Stack<u8>;");
  const ModulePtr module =
      load_program(babel("app", "use maker; fn f() -> u32 { return maker.make().size(); }"),
                   {babel("shapes", kShapes), maker});
  EXPECT_THAT(callees_in(*module, "f"), ElementsAre("shapes.size", "maker.make"));
  // Tools check the resolved tree again.
  const Checked again = check_with_items(testing::default_pipeline(), *module, {});
  ASSERT_TRUE(again.module) << all_printed(again);
  EXPECT_EQ(again.module->find("f")->impl_hash, module->find("f")->impl_hash);
  expect_labels("use maker;",
                {{"fn f() -> u8 { return shapes.LIMIT; }", "E-USES", "add `use shapes;`"},
                 {"fn f(s: shapes.Shape) {}", "E-USES", "add `use shapes;`"}},
                {babel("shapes", kShapes), maker});
}

TEST(Modules, ThatAManifestAloneNamesNeedNoQualifier) {
  expect_labels(
      "",
      {
          {"fn f(v: &mut vec<u8>) -> u32 { push(&mut v, LIMIT); let area = 1; return double(1); }",
           ""},
          {"fn f(q: &Queue) -> bool { return size(q); }", "E-USES", "both have"},
          {"fn f(q: &Queue) -> bool { return q.size(); }", ""},
          {"fn f(s: Secret) {}", "E-USES", "private"},
      },
      two_modules());
}

// A project is checked as one program, in which each module is given all that come before it.
TEST(Modules, MeanTheSameWhateverIsLinkedWithThem) {
  const SourcePtr own = babel("app", R"(use std.sort;
      fn f(v: &mut [u8], o: option<u8>) -> i64 { v.sort(); match o { Other => return len(v); } })");
  const SourcePtr stranger = babel("stranger", R"(
      pub data u8 { Other } pub spec sort<T>(v: &mut [T]); pub spec len<T>(v: &[T]) -> i64;)");
  EXPECT_EQ(load_program(own)->find("f")->impl_hash,
            load_program(own, {stranger})->find("f")->impl_hash);
}

TEST(Modules, InTheOlderSubsetAreUsedLikeAnyOther) {
  Parser& parser = testing::default_pipeline().get<Parser>();
  const auto old = make_source(
      "old.b17",
      R"((module old (header (purpose "p") (invariants "i") (failures "f")) (ghost-fn one () int (body 1))))");
  const Checked checked = testing::default_pipeline().get<Checker>().check(
      parser.parse(babel("app", "use old as o; ghost fn one() -> int { o.one() }"), Subset::Two)
          .tree,
      {parser.parse(old, Subset::One).tree});
  ASSERT_TRUE(checked.module) << all_printed(checked);
  const Item& hidden = *checked.module->find("o.one");
  EXPECT_EQ(hidden.name, "old.one");
  EXPECT_THAT(checked.module->find("one")->spec_mentions, ElementsAre(&hidden));
}

TEST(Modules, MayHideAFunctionOfTheCore) {
  const ModulePtr module =
      load_program(babel("app",
                         "use laws; ghost fn sorted(n: int) -> bool { laws.rising([n]) } data "
                         "result(n: i64); fn f() -> bool { return laws.read() is ok; }"),
                   {babel("laws",
                          "pub ghost fn rising(s: seq<int>) -> bool { sorted(s) } pub spec read() "
                          "-> result<u8, u8>;")});
  EXPECT_EQ(module->find("sorted")->origin, Origin::Own);
  EXPECT_THAT(callees_in(*module, "laws.rising"), ElementsAre("core.sorted"));
  EXPECT_NE(module->find_data("result")->name,
            module->find("laws.read")->results[0]->type.data().name);
}

TEST(Modules, SayWhatToDoAboutAName) {
  expect_labels(
      "",
      {
          {"use std.nothing_like_it; fn f() { nothing_like_it.g(1).h(); }", "E-USES", "`std.map`"},
          {"use elsewhere;", "E-USES", "b17.yaml"},
          {"use app;", "E-USES", "itself"},
          {"use shapes; fn f(s: &shapes.Stack<u8>) { s.rotate_all(); }", "E-USES", "`pop`"},
          {"use shapes; fn f(s: shape.Shape) {}", "E-USES", "did you mean `shapes`"},
          {"fn f() { var m = map.new(); m.insert(1, 2); let n = map.len(m); }", "E-USES",
           "add `use std.map;`"},
      },
      two_modules());
  const auto mended = [](std::string_view items) { return repaired(items, two_modules()); };
  EXPECT_EQ(mended("use shaps;"), "use shapes;");
  EXPECT_EQ(mended("use math;"), "use std.math;");
  EXPECT_EQ(mended("use shapes.area;"), "use shapes;");
  EXPECT_EQ(mended("use queue;\nconst N: u8 = shapes.LIMT;"),
            "use queue;\nuse shapes;\nconst N: u8 = shapes.LIMIT;");
  EXPECT_EQ(mended("use shapes; spec f(s: shapes.Stak<u8>);"),
            "use shapes; spec f(s: shapes.Stack<u8>);");
  EXPECT_EQ(mended("use shapes; fn f(s: Shape) -> u32 { return area(s) + LIMIT; }"),
            "use shapes; fn f(s: shapes.Shape) -> u32 { return shapes.area(s) + shapes.LIMIT; }");
  EXPECT_EQ(mended("use shapes; fn f(s: shapes.Shape) { match s { Dot => {} _ => {} } }"),
            "use shapes; fn f(s: shapes.Shape) { match s { shapes.Dot => {} _ => {} } }");
  EXPECT_EQ(
      mended("use shapes; fn f() -> bool { return shapes.Shape.Dot is shapes.Shape.Circle; }"),
      "use shapes; fn f() -> bool { return shapes.Dot is shapes.Circle; }");
  EXPECT_EQ(repaired("spec f(m: &HashMap<u8, u8>, n: &map<u8, u8>);"),
            "use std.map;\nspec f(m: &map.Map<u8, u8>, n: &map.Map<u8, u8>);");
  EXPECT_EQ(repaired("fn f(o: option<u8>) { option.unwrap(o); }"),
            "use std.option;\nfn f(o: option<u8>) { option.unwrap(o); }");
  EXPECT_EQ(repaired("spec f(w: &mut io.Writer);"), "use std.io;\nspec f(w: &mut io.Writer);");
}

TEST(Modules, AreLoadedFromStdOnlyWhenUsed) {
  EXPECT_TRUE(load_program(babel("app", ""))->std_trees().empty());
  const ModulePtr module = load_program(babel("app", "use std.io as i; spec f(w: &i.Writer);"));
  EXPECT_TRUE(module->used_trees().empty());
  EXPECT_EQ(module_path(*module->std_trees().back()), "std.io");
  const Item& writer = *module->find_data("std.io.Writer");
  EXPECT_TRUE(writer.is_std());
  EXPECT_EQ(writer.qualifier(), "i.");
  EXPECT_EQ(module->find_data("i.Writer"), &writer);
  EXPECT_EQ(show(module->find("f")->parameters[0]->type, Spelling::Infix), "i.Writer");
}

TEST(Modules, InTheirManualPassTheChecker) {
  constexpr std::string_view kFence = "```\n";
  const std::string page = read_file(testing::source_path("docs/modules.md"));
  int examples = 0;
  for (auto at = page.find(kFence); at != std::string::npos; ++examples) {
    const auto begin = at + kFence.size();
    const auto end = page.find(kFence, begin);
    EXPECT_EQ(
        all_printed(check_program(make_source("example.babel", page.substr(begin, end - begin)))),
        "");
    at = page.find(kFence, end + kFence.size());
  }
  EXPECT_GT(examples, 0);
}

TEST(ModuleHashes, AreTheSameOwnOrUsedAndInAnyPackage) {
  const std::string_view top = "use shapes; pub fn f(s: shapes.Shape) -> u32 { return s.area(); }";
  const ModulePtr own = load_program(babel("top", top), {babel("shapes", kShapes)});
  const ModulePtr used =
      load_program(babel("app", ""), {babel("shapes", kShapes, "kit"), babel("top", top, "kit")});
  EXPECT_EQ(own->find("f")->spec_hash, used->find("kit.top.f")->spec_hash);
  EXPECT_EQ(own->find("f")->impl_hash, used->find("kit.top.f")->impl_hash);
  const ModulePtr alone = load_program(babel("shapes", kShapes));
  for (const Item* item : alone->own_items()) {
    const std::string name = fmt::format("shapes.{}", item->name);
    const Item* twin = item->kind == Kind::Data ? own->find_data(name) : own->find(name);
    EXPECT_EQ(item->spec_hash + item->impl_hash, twin->spec_hash + twin->impl_hash) << name;
  }
}

TEST(ModuleHashes, CoverTheModuleButNotItsAliasOrTheSpelling) {
  const auto hash = [](const SourcePtr& source) {
    return load_program(source, two_modules())->find("g")->spec_hash;
  };
  const std::string first =
      hash(babel("app", "use shapes; ghost fn g() -> bool { shapes.Dot is shapes.Circle }"));
  EXPECT_EQ(first,
            hash(babel("app",
                       "ghost fn g() -> bool { queue.Dot is queue.Circle } use shapes as queue;")));
  EXPECT_EQ(first,
            hash(make_source("app.b17",
                             R"((module app (header (purpose "p") (invariants "i") (failures "f"))
      (use (shapes) s) (ghost-fn g () bool (marks private) (body (is s.Circle (s.Dot))))))")));
  EXPECT_NE(first,
            hash(babel("app", "use queue; ghost fn g() -> bool { queue.Dot is queue.Circle }")));
  EXPECT_NE(
      first,
      hash(babel("app",
                 "pub data Shape { Dot, Circle(r: u8) } ghost fn g() -> bool { Dot is Circle }")));
}

}  // namespace
}  // namespace b17::checker
