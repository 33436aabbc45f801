// The intended model, on small concrete values. It shares no code with the axioms that it checks.
#pragma once

#include <algorithm>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "b17/support/random.hpp"
#include "theory/theory.hpp"

namespace b17::goals {

// A number or truth value; a sequence; a constructor's number and fields; or an array, as its
// keys and values in turn, in key order, without those that map to the blank value.
struct Concrete {
  Integer number;
  std::vector<Concrete> parts;

  bool truth() const { return number.sign() != 0; }
};
int compare(const Concrete& left, const Concrete& right);
inline bool operator==(const Concrete& left, const Concrete& right) {
  return compare(left, right) == 0;
}

class Model {
 public:
  Model(Theory& theory, std::uint64_t seed)
      : theory_(theory), store_(theory.store()), seed_(seed), random_(seed) {}

  // model.cpp. Draws the outermost variables of a closed formula, and evaluates it there.
  bool holds_at_random(smt::Expr formula);

 private:
  using Arguments = std::vector<Concrete>;
  // The sample needs a sequence that can't be written out, and shows nothing.
  struct TooLong {};

  // model.cpp
  Concrete evaluate(smt::Expr expr);
  Concrete connect(smt::Expr expr, const Arguments& operands) const;
  bool quantify(smt::Expr expr);
  Concrete draw(smt::SortId sort, SplitMix64& random, int depth) const;
  // What an operation gives out of its range: arbitrary, but a function of its arguments.
  Concrete junk(smt::SortId sort, std::uint64_t operation, const Arguments& arguments) const;

  // bit_meanings.cpp
  static Integer bit_operation(const IntegerFunction& function, const Integer& left,
                               const Integer& right);
  static Integer lowest_bit(const Integer& value);
  static Integer draw_bits(SplitMix64& random);
  static Integer draw_relative(const Integer& number, SplitMix64& random);
  // Of two numbers, two values, or their places: a place is a 0 with its value as a part.
  static bool precedes(const Concrete& left, const Concrete& right);

  // builtins.cpp
  Concrete apply(smt::FunctionId function, const Arguments& arguments) const;
  bool has_boxed_keys(smt::FunctionId counts) const;
  static Concrete counts(const Concrete& sequence, bool boxes_keys);
  static Concrete pointwise(Builtin meaning, const Concrete& left, const Concrete& right);
  static Concrete select(const Concrete& array, const Concrete& key);
  static Concrete store(Concrete array, const Concrete& key, const Concrete& value);
  std::int64_t rank_below(smt::SortId sort, const Concrete& value) const;
  bool has_type(Type type, const Concrete& value) const;

  Theory& theory_;
  const smt::Formulas& store_;
  std::uint64_t seed_;
  SplitMix64 random_;
  bool draws_bits_ =
      theory_.has_bit_lengths() ||
      std::ranges::any_of(theory_.set().integer_functions, &IntegerFunction::is_bit_operation);
  std::unordered_map<smt::Expr, Concrete> bound_;
};

}  // namespace b17::goals
