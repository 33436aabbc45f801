// Z3's ground terms as the kernel's: the way back from a Translation.
#pragma once

#include <z3.h>

#include <cstdint>
#include <map>
#include <optional>
#include <unordered_map>

#include "b17/kit/roles/proofs.hpp"
#include "engine.hpp"

namespace b17::smt_z3 {

class TermReader {
 public:
  // The engine translates `found.formulas` as they are now. What is read is added to them.
  TermReader(Engine& engine, Instantiation& found);

  // A term that has no counterpart becomes a new constant. Nothing, if its sort has none.
  std::optional<smt::Expr> read(Z3_ast term);

 private:
  std::optional<smt::Expr> application(Z3_func_decl head, const smt::Exprs& operands,
                                       smt::SortId sort);
  std::optional<smt::Expr> arithmetic(Z3_decl_kind kind, const smt::Exprs& operands);
  std::optional<smt::Expr> datatype_operation(Z3_func_decl head, const smt::Exprs& operands,
                                              smt::SortId sort);
  smt::Expr difference(const smt::Exprs& arrays, smt::SortId key);

  Z3_context context_;
  Translation& translation_;
  Instantiation& found_;
  smt::Formulas& formulas_;
  std::unordered_map<Z3_ast, std::optional<smt::Expr>> terms_;
  std::unordered_map<Z3_sort, smt::SortId> sorts_;
  std::unordered_map<Z3_func_decl, smt::FunctionId> functions_;
  std::map<smt::SortId, smt::FunctionId> differences_;  // by array sort
};

}  // namespace b17::smt_z3
