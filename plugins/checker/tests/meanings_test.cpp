// What the checker records beyond types: scopes, moves, groups, and a module with errors.
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "b17/kit/analysis.hpp"
#include "b17/kit/targets.hpp"
#include "b17/testing.hpp"
#include "b17/views.hpp"

namespace b17::checker {
namespace {

using testing::check_items;
using ::testing::ElementsAre;

void for_each_accepted_item(const std::function<void(const Module&, const Item&)>& visit) {
  for (const char* folder : {"suite/accept", "suite/cases/accept", "library"}) {
    for (const std::string& path : testing::programs_in(folder)) {
      SCOPED_TRACE(path);
      const ModulePtr module = testing::load_file(path);
      for (const Item* item : module->own_items()) visit(*module, *item);
    }
  }
}

std::vector<Term> uses_in(const Item& item) {
  std::vector<Term> uses;
  for (const Term part : {item.declaration, item.def}) {
    if (!part) continue;
    walk(part, [&](Term term) {
      if (term.kind() == Kind::Variable) uses.push_back(term);
    });
  }
  return uses;
}

TEST(Scopes, ShowExactlyTheVariableThatEachUseMeans) {
  for_each_accepted_item([](const Module& module, const Item& item) {
    for (const Term use : uses_in(item)) {
      for (const auto& variable : item.variables) {
        if (variable->name != use.text()) continue;
        EXPECT_EQ(variable->is_visible_at(use), variable.get() == &module.variable(use))
            << node_id(use);
      }
    }
  });
}

// Each 7 is a place where a name is tried: it must resolve just where `is_visible_at` says so.
TEST(Scopes, AgreeWithNameResolutionAtEveryPlace) {
  const std::string items = R"(
    (lemma l (params (n int)) (body))
    (spec f (params (p i64) (o (option i64))) (returns (r i64))
      (requires (== 7 0)) (ensures (forall ((q int)) (== 7 0)) (== 7 0)) (effects alloc))
    (def f (decreases 7) (body
      (let a i64 7)
      (if (== 7 0) (let b i64 7) (let c i64 7))
      (if true (obtain ((d int)) (== 7 0)) (assert (== 7 0)))
      (block (assert (== 7 0)) (obtain ((e int)) (== 7 0)) (ghost-let g int 7) (assert (== 7 0)))
      (match (some 7) (case (none) (let h i64 7)) (case (some i) (obtain ((j int)) (== 7 0))))
      (let k i64 (match o (case (none) 7) (case (some m) 7)))
      (let v (vec i64) (seq-build 7 (fn (s) 7)))
      (while (== 7 0) (invariant (== 7 0)) (decreases 7) (let t i64 7) (assert (== 7 0)))
      (forall ((u int)) (call l 7))
      (let ((w i64)) (call f 7 o))
      (return 7))))";
  const ModulePtr module = testing::load_items(items);
  std::vector<Term> places;
  walk(module->tree().root(), [&](Term term) {
    if (term.is_atom() && term.text() == "7") places.push_back(term);
  });
  ASSERT_EQ(module->find("f")->variables.size(), 20U);

  for (const auto& variable : module->find("f")->variables) {
    std::string text = module->source()->text;
    for (const Term place : places) text[place.span().begin] = variable->name.front();
    const Checked variant = check_variant(testing::default_pipeline(), *module, text);
    const Module& tried = *(variant.module ? variant.module : variant.partial);
    for (const Term place : places) {
      const bool resolves = tried.meaning({&tried.tree(), place.id()}).variable != nullptr;
      EXPECT_EQ(variable->is_visible_at(place), resolves) << variable->name << node_id(place);
    }
  }
}

TEST(Scopes, StartAfterTheStatementThatBinds) {
  const ModulePtr module = testing::load_items(
      "(spec f (params) (returns (r i64)) (effects)) "
      "(def f (body (obtain ((x int)) true) (let y i64 0) (return y)))");
  const Item& f = *module->find("f");
  std::vector<std::string> visible;
  for (const Term statement : f.body.operands()) {
    visible.emplace_back();
    for (const auto& variable : f.variables) {
      if (variable->is_visible_at(statement)) visible.back() += variable->name;
    }
  }
  EXPECT_THAT(visible, ElementsAre("", "x", "xy"));
}

bool is_in_ghost_code(const Module& module, Term term) {
  while (term && !is_ghost(module, term)) term = term.parent();
  return static_cast<bool>(term);
}

// Whether runtime code only looks at this use, or writes to it.
bool stays_in_place(Term use) {
  const Term parent = use.parent();
  if (writes_place(parent.kind())) return view::Write(parent).place == use;
  return view::is_projection(parent.kind()) ||
         is_one_of(parent.kind(), Kind::Len, Kind::Is, Kind::Borrow);
}

TEST(Moves, AreMarkedOnEveryUseThatTakesAVector) {
  int moves = 0;
  for_each_accepted_item([&](const Module& module, const Item& item) {
    for (const Term use : uses_in(item)) {
      const Meaning& meaning = module.meaning(use);
      const bool takes = !is_in_ghost_code(module, use) && !stays_in_place(use);
      if (meaning.type.kind() == TypeKind::Vec) {
        EXPECT_EQ(meaning.moves, takes) << node_id(use);
      } else if (!takes || meaning.type.is_scalar() || meaning.type.kind() == TypeKind::Slice) {
        EXPECT_FALSE(meaning.moves) << node_id(use);
      }
      moves += meaning.moves ? 1 : 0;
    }
  });
  EXPECT_GT(moves, 0);
}

TEST(Moves, AreMarkedInEachOwningPosition) {
  const ModulePtr module = testing::load_items(R"(
    (data list () (nil) (cons (head i64) (tail list)))
    (spec eat (params (x list)) (returns) (effects))
    (spec f (params (a list) (b list) (c list) (d list) (e list) (g list) (h list) (i list)
                    (j list) (k list) (kept list) (copied (option i64)))
      (returns (r list)) (effects alloc))
    (def f (body
      (let-mut x list a) (set x b) (call eat c)
      (let-mut v (vec list) (vec-new)) (push v d) (set-idx v 0 e)
      (let y list (replace (idx v 0) g))
      (let t (tuple list (option i64)) (tuple h copied))
      (match i (case (nil) (block)) (case (cons n rest) (call eat rest)))
      (ghost-let z list kept) (assert (== kept j))
      (if (is nil kept) (return (cons (field kept head) j)) (return k)))))");
  std::vector<std::string_view> moved;
  for (const Term use : uses_in(*module->find("f"))) {
    if (module->meaning(use).moves) moved.push_back(use.text());
  }
  EXPECT_THAT(moved, ElementsAre("a", "b", "c", "d", "e", "g", "h", "i", "rest", "j", "k"));
}

TEST(Groups, HoldTheItemsThatReachEachOther) {
  const Checked checked = check_items(
      "(ghost-fn self ((n int)) int (decreases n) (body (self n))) "
      "(ghost-fn user () int (body (+ (self 0) (pong)))) "
      "(ghost-fn ping () int (body (pong))) (ghost-fn pong () int (body (ping)))");
  ASSERT_TRUE(checked.partial);
  const auto item = [&](const char* name) { return checked.partial->find(name); };
  EXPECT_THAT(item("self")->group, ElementsAre(item("self")));
  EXPECT_THAT(item("user")->group, ElementsAre());
  EXPECT_THAT(item("ping")->group, ElementsAre(item("ping"), item("pong")));
  EXPECT_EQ(item("pong")->group, item("ping")->group);
  for (const Item* each : checked.partial->own_items()) {
    EXPECT_EQ(each->recursive, !each->group.empty()) << each->name;
  }
}

// `x:i64` for each use, and `x?` for one that has no variable.
std::string describe_uses(const Module& module, std::string_view name) {
  std::string text;
  for (const Term use : uses_in(*module.find(name))) {
    const Variable* variable = module.meaning(use).variable;
    text += fmt::format("{}{} ", use.text(), variable ? ":" + print(variable->type) : "?");
  }
  return text;
}

TEST(PartialModule, KeepsWhatIsFineInABrokenItem) {
  const Checked checked = check_items(R"(
    (ghost-fn fine ((b bool)) bool (body (not b)))
    (spec f (params (n i64) (v (vec i64))) (returns (r i64)) (effects))
    (def f (body (let a i64 (+ n typo)) (call missing a) (print (borrow v)) (return (+ a 1))))
    (lemma l (params (k int)) (body (print k) (let ((x int)) (call f k k)) (assert (> x k)))))");
  EXPECT_FALSE(checked.module);
  ASSERT_TRUE(checked.partial);
  const Module& partial = *checked.partial;
  EXPECT_EQ(describe_uses(partial, "fine"), "b:bool ");
  EXPECT_EQ(describe_uses(partial, "f"), "n:i64 typo? a:i64 v:(vec i64) a:i64 ");
  EXPECT_EQ(describe_uses(partial, "l"), "k:int k:int k:int x:int k:int ");
  EXPECT_EQ(print(partial.type_of(partial.find("f")->body.back().back())), "i64");
}

TEST(PartialModule, IsTheUsersOwnWhenAUsedModuleFails) {
  const auto source = [](const char* name, const char* items) {
    return make_source(name, testing::module_text(items));
  };
  const Checked checked = check_target(
      testing::default_pipeline(),
      {.source = source("user", "(ghost-fn two ((n int)) int (body (+ (+ n (one)) typo2)))"),
       .uses = {source("used", "(ghost-fn one () int (body typo))")}});
  ASSERT_EQ(checked.diagnostics.size(), 1U);
  EXPECT_EQ(checked.diagnostics.front().message, "there is no variable `typo`");
  ASSERT_TRUE(checked.partial);
  EXPECT_EQ(checked.partial->source()->name, "user");
  EXPECT_EQ(describe_uses(*checked.partial, "two"), "n:int typo2? ");
}

TEST(PartialModule, IsAbsentWithoutErrorsOrWithoutATree) {
  EXPECT_FALSE(check_items("").partial);
  EXPECT_FALSE(check_items("(ghost-fn").partial);
}

}  // namespace
}  // namespace b17::checker
