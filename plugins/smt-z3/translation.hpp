// A query's formulas as Z3's terms. Symbols are named by index, so labels decide nothing.
#pragma once

#include <z3.h>

#include <cstddef>
#include <unordered_map>
#include <vector>

#include "array_definitions.hpp"
#include "b17/formulas.hpp"

namespace b17::smt_z3 {

class Translation {
 public:
  Translation(Z3_context context, const smt::Formulas& formulas);

  // Translates no further than asked, so terms that are only watched don't disturb the search.
  Z3_ast operator[](smt::Expr expr);
  Z3_sort sort(smt::SortId id);
  Z3_func_decl function(std::size_t number);
  // From now on each application of the function is a lambda. Comes before any term is asked for.
  void define(const ArrayDefinition& definition);

 private:
  Z3_symbol symbol(char prefix, std::size_t number) const;
  void declare_datatypes(const std::vector<smt::SortId>& group);
  Z3_ast translate(smt::Expr expr);
  void translate_within(smt::Expr root);
  Z3_ast lambda_for(smt::Expr application);
  Z3_ast datatype_operation(smt::Expr expr);
  Z3_ast quantify(smt::Expr expr);
  Z3_ast bit_vector_operation(smt::Expr expr);  // bit_vectors.cpp

  Z3_context context_;
  const smt::Formulas& formulas_;
  std::vector<Z3_sort> sorts_;
  std::vector<Z3_func_decl> functions_;
  std::unordered_map<smt::FunctionId, ArrayDefinition> definitions_;
  std::vector<Z3_ast> terms_;
  std::size_t translated_ = 0;    // all below this are, and the definitions that they use
  std::vector<Z3_ast> operands_;  // of the expression at hand
};

}  // namespace b17::smt_z3
