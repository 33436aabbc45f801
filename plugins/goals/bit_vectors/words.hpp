// Integers as bit-vectors that are wide enough for no operation to overflow.
//
// An integer with no known bounds can't be held whole. Its word has its low 64 bits, which is all
// that a bit operation reads. If it lies in the *core*, from -2^64 up to 2^64, the word is the
// integer itself, and otherwise it lies beyond the core on the same side. So a bound that holds
// only under a guard, such as the range of an element, takes effect just where the guard does. A
// comparison that the words can't decide may go either way.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "b17/goals.hpp"
#include "theory/formula.hpp"

namespace b17::goals::bit_vectors {

// `bits` is read as signed if `low` is negative, and always lies between `low` and `high`. What it
// reads as is equal to the integer where `exact` holds, and modulo 2^64 everywhere.
struct Word {
  Formula bits;
  Integer low;
  Integer high;
  Formula exact;
  // Where it is not exact, it and the integer lie beyond the same end of the core.
  bool saturates = true;
};

class Words {
 public:
  // It adds to the query's assumptions what it needs of the variables that it makes.
  explicit Words(smt::Query& query) : query_(query), store_(query.formulas) {}

  // Roughly the gates that a solver will need for all that has been built.
  std::size_t cost() const { return cost_; }

  // words.cpp
  Formula truth(bool value) const { return {store_, store_.truth(value)}; }
  Formula variable(smt::SortId sort) const { return {store_, store_.constant(sort, "")}; }
  Word literal(const Integer& value) const;
  Word unknown(const std::optional<Integer>& low, const std::optional<Integer>& high);
  Word choose(Formula condition, const Word& then, const Word& otherwise);
  Word add(const Word& left, const Word& right);
  Word subtract(const Word& left, const Word& right);
  // Nothing if the product would be too wide.
  std::optional<Word> multiply(const Word& left, const Word& right);
  Formula less(const Word& left, const Word& right);
  Formula equal(const Word& left, const Word& right);
  Formula as_signed(const Word& word) const;

  // word_operations.cpp. A division gives nothing of use where its result is not exact.
  Word bit_operation(const IntegerFunction& function, const Word& left, const Word& right);
  Word floor_division(const Word& dividend, const Integer& divisor, bool wants_remainder);
  Word truncating_division(const Word& dividend, const Word& divisor, bool wants_remainder);

 private:
  static constexpr std::uint32_t kLowBits = 64;
  static constexpr std::uint32_t kMostBits = 260;

  static std::uint32_t width_for(const Integer& low, const Integer& high);
  std::uint32_t width(const Word& word) const { return store_.width_of(word.bits); }
  // Cut or extended, so the same modulo 2^width.
  Formula resized(const Word& word, std::uint32_t width) const;
  Formula operate(smt::BitVectorOp op, const Formulas& operands);
  Word in_ring(smt::BitVectorOp op, const Word& left, const Word& right, Integer low, Integer high);
  Word bounded(const Integer& low, const Integer& high);
  // Of what the bits read as.
  Formula bits_less(const Word& left, const Word& right);
  Formula bits_equal(const Word& left, const Word& right);
  Formula in_core(const Word& word);
  Formula can_compare(const Word& left, const Word& right);

  smt::Query& query_;
  smt::Formulas& store_;
  std::size_t cost_ = 0;
};

}  // namespace b17::goals::bit_vectors
