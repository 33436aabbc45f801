// A query's formulas as cvc5's terms. Symbols are named by index, so labels decide nothing.
#pragma once

#include <cvc5/cvc5.h>

#include <cstddef>
#include <vector>

#include "b17/formulas.hpp"

namespace b17::smt_cvc5 {

class Translation {
 public:
  Translation(cvc5::Solver& solver, const smt::Formulas& formulas);

  // Translates no further than asked, so terms that are only watched don't disturb the search.
  cvc5::Term operator[](smt::Expr expr);

 private:
  cvc5::Sort sort(smt::SortId id);
  void declare_datatypes(const std::vector<smt::SortId>& group);
  cvc5::Term function(std::size_t number);
  cvc5::Term translate(smt::Expr expr);
  cvc5::Term apply(cvc5::Kind kind, const cvc5::Term& head, std::vector<cvc5::Term> operands);
  cvc5::Term quantify(smt::Expr expr);
  // bit_vectors.cpp
  cvc5::Term bit_vector_operation(smt::Expr expr, const std::vector<cvc5::Term>& operands);

  cvc5::Solver& solver_;
  const smt::Formulas& formulas_;
  std::vector<cvc5::Sort> sorts_;
  std::vector<cvc5::Term> functions_;
  std::vector<cvc5::Term> terms_;
};

}  // namespace b17::smt_cvc5
