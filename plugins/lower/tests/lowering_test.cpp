// What the IR says of B17-1 code.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "b17/errors.hpp"
#include "b17/testing.hpp"
#include "functions.hpp"

namespace b17::lower {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

// The item `f`.
struct Lowered {
  explicit Lowered(std::string_view items, Lowerer::Extent extent = Lowerer::Extent::Whole)
      : module(testing::load_items(items)),
        function(make_lowerer()->lower(*module, {module->find("f")}, extent)) {}

  const ir::Stmt& operator[](std::size_t index) const {
    return function.body->statements.at(index);
  }

  // `describe` gives a text for each expression of the body that it wants listed.
  template <typename Describe>
  std::vector<std::string> expressions(const Describe& describe) const {
    std::vector<std::string> found;
    const std::function<void(const ir::Block&)> visit = [&](const ir::Block& block) {
      for (const ir::Stmt& statement : block.statements) {
        const auto note = [&](const ir::Expr& part) {
          if (std::string text = describe(part); !text.empty()) found.push_back(text);
        };
        ir::for_each_part(statement, [&](const ir::Expr& expr) { ir::walk(expr, note); }, visit);
      }
    };
    visit(*function.body);
    return found;
  }

  ModulePtr module;
  ir::Function function;
};

std::string def_with(std::string_view parameters, std::string_view body) {
  return fmt::format("(spec f (params {}) (returns) (effects alloc panic io)) (def f (body {}))",
                     parameters, body);
}

std::vector<std::string_view> names_of(const ir::Variables& variables) {
  std::vector<std::string_view> names;
  names.reserve(variables.size());
  for (const Variable* variable : variables) names.push_back(variable->name);
  return names;
}

TEST(Lowering, StatesEachCheckWhereItCanFail) {
  const Lowered lowered("(data box () (box (held i64))) " +
                        def_with("(a i64) (o (option i64)) (b box)", R"(
      (let-mut v (vec i64) (vec-new))
      (set-idx v (+ a 1) (field o value))
      (print (field b held))
      (assert (> (/ (+ a 2) a) (last v)))
      (return))"));
  EXPECT_THAT(lowered.expressions([](const ir::Expr& expr) -> std::string {
    const auto* operation = expr.as<ir::Operation>();
    if (operation == nullptr || !operation->check) return "";
    return fmt::format("{} {}", family_name(*operation->check), expr.origin.head().text());
  }),
              ElementsAre("BOUNDS set-idx", "OVERFLOW +", "FIELD field", "DIV /", "BOUNDS last"));
}

TEST(Lowering, ALoopListsTheOuterVariablesThatItWrites) {
  const Lowered lowered(def_with("", R"(
      (let-mut i i64 0) (let-mut kept i64 0) (let-mut m (vec (vec i64)) (vec-new))
      (let-mut w (vec i64) (vec-new)) (ghost-let-mut g int 0)
      (while (< i 9) (decreases (- 9 i))
        (let-mut j i64 0)
        (while (< j 9) (decreases (- 9 j))
          (let old (vec i64) (replace (idx m 0) (vec-new)))
          (set j (+ j 1)))
        (if (> i kept) (push w i) (ghost-set g i))
        (set i (+ i 1)))
      (return))"));
  const ir::Loop& outer = *lowered[5].as<ir::Loop>();
  EXPECT_THAT(names_of(outer.writes), ElementsAre("m", "w", "g", "i"));
  EXPECT_THAT(names_of(outer.body.statements[1].as<ir::Loop>()->writes), ElementsAre("m", "j"));
  EXPECT_FALSE(outer.has_break);
}

TEST(Lowering, MarksGhostCodeAndDropsWhatIsUnreachable) {
  const Lowered lowered("(lemma l (params) (body)) " + def_with("(a i64)", R"(
      (call l) (block (assert true) (block)) (block (assert true) (print a))
      (if (> a 0) (return) (panic "no"))
      (print a))"));
  std::vector<bool> ghost;
  for (const ir::Stmt& statement : lowered.function.body->statements)
    ghost.push_back(statement.ghost);
  EXPECT_THAT(ghost, ElementsAre(true, true, false, false));
}

TEST(Lowering, MarksTheReadsThatMove) {
  const Lowered lowered(def_with("(v (vec i64)) (n i64)", R"(
      (let k i64 (+ n (len v))) (let w (vec i64) v) (assert (== v w)) (return))"));
  EXPECT_THAT(lowered.expressions([](const ir::Expr& expr) -> std::string {
    const auto* read = expr.as<ir::Read>();
    return read != nullptr && read->moves ? node_path(expr.origin) : "";
  }),
              ElementsAre("def f/2.2.3"));
}

TEST(Lowering, OnlyACallIntoTheGroupDescends) {
  const Lowered lowered(R"(
      (lemma other (params) (body))
      (lemma f (params (n int)) (decreases n) (body (call other) (call f (- n 1)))))");
  EXPECT_FALSE(lowered[0].as<ir::Call>()->callee.descends);
  EXPECT_TRUE(lowered[1].as<ir::Call>()->callee.descends);
  EXPECT_THAT(lowered.function.group, ElementsAre(lowered.module->find("f")));
}

TEST(Lowering, AContractHasNoBody) {
  const Lowered lowered(
      "(lemma f (params (n int)) (requires (> n 0) (< n 9)) (body (assert true)))",
      Lowerer::Extent::Contract);
  EXPECT_EQ(lowered.function.preconditions.size(), 2U);
  EXPECT_FALSE(lowered.function.body);
  EXPECT_THAT(lowered.function.group, IsEmpty());
}

TEST(Lowering, RefusesTypesForAnItemThatTakesNone) {
  const ModulePtr module = testing::load_items("(lemma f (params) (body))");
  const ir::Instance instance{module->find("f"), {module->types().make(TypeKind::Bool)}};
  EXPECT_THROW(make_lowerer()->lower(*module, instance, Lowerer::Extent::Whole), Fault);
}

}  // namespace
}  // namespace b17::lower
