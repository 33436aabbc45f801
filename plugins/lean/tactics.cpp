#include "tactics.hpp"

#include <array>

namespace b17::lean {
namespace {

constexpr std::array kGeneral{
    Tactic{"grind -verbose -ring -linarith -order -ac (splits := 200) (gen := 50) (ematch := 50)",
           20'000},
    Tactic{"grind -verbose -linarith -ac +splitImp (splits := 200) (gen := 50) (ematch := 50)",
           100'000},
};

constexpr std::array kBitVectors{
    Tactic{"grind -verbose (splits := 40)", 20'000},
    Tactic{"bv_omega", 50'000},
    Tactic{"subst_vars <;> decide +revert +kernel", 50'000},
};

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
  (em (j = k)).imp_right (if_neg ·)
@[ext (iff := false), grind ext]
theorem select_ext (h : ∀ k, select a k = select b k) : a = b := funext h
end
grind_pattern select_stored => store a k v
grind_pattern select_other => select (store a k v) j
grind_pattern select_other => store a k v, select a j
attribute [irreducible] Arr select store
)";
}

std::span<const Tactic> tactics_for(const smt::Query& problem) {
  if (problem.formulas.has_bit_vectors()) return kBitVectors;
  return kGeneral;
}

}  // namespace b17::lean
