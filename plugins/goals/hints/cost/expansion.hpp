// Terms as polynomials, and the equations that tie the products in them to their monomials.
#pragma once

#include <cstddef>
#include <map>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "hints/definitions.hpp"
#include "theory/theory.hpp"

namespace b17::goals {

// Builtin::None, unless the term applies a built-in symbol.
Builtin meaning_of(const Theory& theory, Formula term);
// Whether it multiplies two terms of which neither is a literal.
bool is_product(const Theory& theory, Formula term);

// Formulas that are true whatever their constants stand for, each once.
class Lemmas {
 public:
  void add(Formula lemma) {
    if (lemma.op() != smt::Op::True && known_.insert(lemma).second) all_.push_back(lemma);
  }
  const Formulas& all() const { return all_; }

 private:
  Formulas all_;
  std::unordered_set<smt::Expr> known_;
};

class Expansion {
 public:
  Expansion(Theory& theory, const Definitions& definitions, Lemmas& lemmas)
      : theory_(theory), definitions_(definitions), lemmas_(lemmas) {}

  // From now on the atom is read as this value, so that more terms cancel. The first value stays.
  // It needn't be right: a lemma that counts on it has the equation as a premise.
  void rewrite(Formula atom, Formula value) { values_.try_emplace(atom, value); }
  // From now on an opaque function with this flag is read as its body.
  void reveal(Formula flag) { truths_.insert(flag); }

  Polynomial of(Formula term) { return expand(term).value; }

  // What has been met so far: the atoms, and the factors of each product.
  const Formulas& atoms() const { return atoms_; }
  const std::vector<std::pair<Polynomial, Polynomial>>& products() const { return products_; }

 private:
  struct Expanded {
    Polynomial value;
    bool is_rewritten = false;  // else it equals the term by the laws of arithmetic alone
  };
  Expanded expand(Formula term);
  Expanded operation(Formula term);
  Expanded atom(Formula term);

  Theory& theory_;
  const Definitions& definitions_;
  Lemmas& lemmas_;
  std::unordered_map<smt::Expr, Formula> values_;
  std::unordered_set<smt::Expr> truths_{theory_.truth(true)};
  std::unordered_map<smt::Expr, Expanded> done_;
  std::map<Polynomial, Formula> bit_lengths_;  // by argument
  Formulas atoms_;
  std::vector<std::pair<Polynomial, Polynomial>> products_;
  std::size_t depth_ = 0;
};

}  // namespace b17::goals
