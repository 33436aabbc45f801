#include "tactics.hpp"

#include <fmt/format.h>

#include <cstddef>
#include <set>
#include <utility>

#include "statement/parts.hpp"

namespace b17::lean {
namespace {

using smt::Expr;
using smt::Op;

// `grind` as an SMT solver for equality, arithmetic and arrays. It is quicker than `omega`, even on
// arithmetic alone.
constexpr std::string_view kGrind =
    "grind -verbose -linarith -ac (splits := 200) (gen := 50) (ematch := 50)";

constexpr std::size_t kMostHints = 60;
// The kernel can try every value of this many bits.
constexpr std::size_t kMostBits = 12;

// `grind` knows the equations of products, but not their order. These tell it how each product
// compares with that of one factor and a likely bound of the other: a numeral, or another factor.
std::string product_hints(const smt::Formulas& formulas, const smt::Exprs& parts,
                          const Statement& statement) {
  std::vector<std::pair<std::string, std::string>> products;
  std::set<std::string> bounds{"0"};
  for (const Expr part : parts) {
    if (formulas.op(part) == Op::Number) {
      bounds.insert(statement.terms[index(part)]);
      bounds.insert(fmt::format("({} : Int)", (formulas.number_of(part) - 1).str()));
    }
    if (formulas.op(part) != Op::Multiply) continue;
    const Expr left = formulas.operands(part)[0];
    const Expr right = formulas.operands(part)[1];
    if (formulas.op(left) == Op::Number || formulas.op(right) == Op::Number) continue;
    products.emplace_back(statement.terms[index(left)], statement.terms[index(right)]);
  }
  if (products.size() > 1) {
    for (const auto& [left, right] : products) bounds.insert({left, right});
  }
  if (products.size() * bounds.size() > kMostHints) bounds = {"0"};
  std::string hints;
  for (const auto& [left, right] : products) {
    for (const std::string& bound : bounds) {
      hints += fmt::format("have := product_order {} {} {}; ", left, right, bound);
    }
  }
  return hints;
}

// `bv_decide` would prove more, but by running compiled code, which the kernel does not check.
std::vector<Tactic> bit_vector_tactics(const smt::Formulas& formulas, const smt::Exprs& parts,
                                       const Statement& statement) {
  std::vector<Tactic> tactics{{"grind -verbose (splits := 40)", 20'000}, {"bv_omega", 20'000}};
  std::string reverts;
  std::size_t bits = 0;
  for (const Expr part : parts) {
    if (formulas.op(part) != Op::Apply) continue;
    if (!formulas.operands(part).empty() || formulas.width_of(part) == 0) return tactics;
    reverts += fmt::format("revert {}; ", statement.terms[index(part)]);
    bits += formulas.width_of(part);
  }
  if (bits <= kMostBits) tactics.push_back({reverts + "decide +kernel", 100'000});
  return tactics;
}

}  // namespace

std::string_view tactic_support() {
  return R"(
set_option Elab.async false
set_option linter.unusedVariables false
set_option maxErrors 1000000
set_option maxRecDepth 8192

section
variable {K V : Type} (a b : Arr K V) (k j : K) (v : V)
theorem select_stored : select (store a k v) k = v := if_pos rfl
theorem select_other : j = k ∨ select (store a k v) j = select a j :=
  (Classical.em (j = k)).imp_right (if_neg ·)
@[ext (iff := false), grind ext]
theorem select_ext (h : ∀ k, select a k = select b k) : a = b := funext h
end
grind_pattern select_stored => store a k v
grind_pattern select_other => select (store a k v) j
grind_pattern select_other => store a k v, select a j
attribute [irreducible] Arr select store

theorem product_order (a b m : Int) :
    (a ≤ m → 0 ≤ b → a * b ≤ m * b) ∧ (a ≤ m → b ≤ 0 → m * b ≤ a * b) ∧
    (m ≤ a → 0 ≤ b → m * b ≤ a * b) ∧ (m ≤ a → b ≤ 0 → a * b ≤ m * b) :=
  ⟨Int.mul_le_mul_of_nonneg_right, Int.mul_le_mul_of_nonpos_right,
   Int.mul_le_mul_of_nonneg_right, Int.mul_le_mul_of_nonpos_right⟩
)";
}

std::vector<Tactic> tactics_for(const smt::Query& problem, const Statement& statement) {
  const smt::Formulas& formulas = problem.formulas;
  smt::Exprs roots = problem.assumptions;
  roots.push_back(problem.claim);
  const smt::Exprs parts = parts_of(formulas, roots);
  if (formulas.has_bit_vectors()) return bit_vector_tactics(formulas, parts, statement);
  std::vector<Tactic> tactics{{fmt::format("{} -ring -order -funCC", kGrind), 20'000},
                              {fmt::format("{} +splitImp", kGrind), 100'000}};
  if (const std::string hints = product_hints(formulas, parts, statement); !hints.empty()) {
    tactics.push_back({fmt::format("{}{} -funCC", hints, kGrind), 100'000});
  }
  return tactics;
}

}  // namespace b17::lean
