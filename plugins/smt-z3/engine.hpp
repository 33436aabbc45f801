// One Z3 solver over one query's terms, in a context of its own, so that no earlier call can sway
// it. It runs under the parameters that `configure` last set, and throws Z3Error.
#pragma once

#include <z3.h>

#include <cstdint>
#include <optional>
#include <vector>

#include "b17/query.hpp"
#include "context.hpp"
#include "translation.hpp"

namespace b17::smt_z3 {

enum class Purpose : std::uint8_t { Answer, Proof };

class Engine {
 public:
  Engine(const smt::Formulas& formulas, std::uint32_t rung, Purpose purpose = Purpose::Answer);
  ~Engine() { Z3_solver_dec_ref(context_, solver_); }
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;

  Z3_context context() const { return context_; }
  Z3_solver solver() const { return solver_; }
  Translation& translation() { return terms_; }
  Z3_ast term(smt::Expr expr) { return terms_[expr]; }
  void define(const ArrayDefinition& definition) { terms_.define(definition); }
  Z3_symbol name(const char* text) const { return Z3_mk_string_symbol(context_, text); }

  void assume(Z3_ast formula) { Z3_solver_assert(context_, solver_, formula); }
  // Assumes the claim false, and tracks that, so that a proof's core tells whether it was used.
  void deny_tracked(smt::Expr claim);
  bool proof_used_denial() const;

  // Of all that is assumed, and of `also` for this check only.
  smt::Status check(std::uint64_t budget, const std::vector<Z3_ast>& also = {});
  // Since the context was made.
  std::uint64_t units() const;

 private:
  void set_limits(unsigned budget);

  Context context_;
  Translation terms_;
  Z3_solver solver_;
  std::optional<unsigned> budget_;
};

}  // namespace b17::smt_z3
