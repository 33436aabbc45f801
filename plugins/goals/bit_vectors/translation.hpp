// Formulas over integers and other sorts, as formulas over bit-vectors alone.
//
// Any term may be made a variable, which forgets what it means and so loses no model. That is done
// for applications, for quantifiers, and for whatever is too deep or too wide. A value of another
// sort becomes a number that tells it from the rest.
#pragma once

#include <cstddef>
#include <map>
#include <unordered_map>

#include "bit_vectors/bounds.hpp"
#include "bit_vectors/grounding.hpp"
#include "bit_vectors/words.hpp"

namespace b17::goals::bit_vectors {

class Translation {
 public:
  Translation(const Grounding& grounding, const IntegerFunctions& functions, smt::Query& query)
      : terms_(grounding.terms()),
        functions_(functions),
        bounds_(grounding.facts(), functions),
        query_(query),
        words_(query) {}

  void assume(Formula fact) { query_.assumptions.push_back(proposition(fact)); }
  void watch(Formula term);
  // Says, of the applications met so far, that equal operands give equal values.
  void assume_congruence(std::size_t most_cost);
  std::size_t cost() const { return words_.cost(); }

 private:
  Formula proposition(Formula formula);
  Formula new_proposition(Formula formula);
  Formula equation(Formula left, Formula right);
  Word word(Formula term);
  Word new_word(Formula term);
  Word division(Formula term, Word exact_part);
  Word unknown(Formula term);
  Formula identity(Formula term);
  void note_variable(Formula term);
  void assume_congruent(Formula left, Formula right);
  bool may_be_equal(Formula left, Formula right, int depth) const;

  const TermIndex& terms_;
  const IntegerFunctions& functions_;
  Bounds bounds_;
  smt::Query& query_;
  Words words_;
  std::unordered_map<smt::Expr, Formula> translated_;  // all but the integers
  std::unordered_map<smt::Expr, Word> integers_;
  std::map<smt::SortId, std::uint32_t> identity_widths_;
  Formulas applications_;  // those that became variables, in order
  std::size_t depth_ = 0;
};

}  // namespace b17::goals::bit_vectors
