// The built-in theories. Each is declared for a sort when it is first asked for.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "theory/bits.hpp"
#include "theory/order.hpp"
#include "theory/polynomial.hpp"
#include "theory/signature.hpp"
#include "theory/sizes.hpp"

namespace b17::goals {

struct SequenceSymbols {
  Symbol length, element, empty, unit, concat, take, drop;
  Symbol update;  // set-idx
  Symbol repeat;  // (count, value): a seq-build that ignores its index
  Symbol contains;
  Symbol same_elements;  // equality, with extensionality at hand
};

// Multisets, sets and maps are arrays. What arrays lack is a function whose axiom fires on a
// `select`, since not every solver has lambdas.
struct CollectionSymbols {
  Symbol blank;
  Symbol put;                       // `store`, for keys that are sequences
  Symbol merge;                     // msum, or union
  Symbol intersection, difference;  // of sets
};

// Of msum, union, inter and diff: the entry at a key, given both operands' entries there.
bool is_pointwise(Builtin operation);
Formula combined_entry(Builtin operation, Formula left, Formula right);

class Theory : public Signature {
 public:
  using Signature::Signature;

  Bits& bits() { return bits_; }
  const Bits& bits() const { return bits_; }
  Order& order() { return order_; }
  Sizes& sizes() { return sizes_; }

  // bit_length.cpp. The last three are laws, for a hint to state of the terms that matter.
  Formula bit_length(Formula value);
  bool has_bit_lengths() const { return bit_length_.has_value(); }
  // The value is below 2^width just if it has at most that many bits.
  Formula fits_width(Formula value, std::int64_t width);
  // How the two bit lengths compare, given how `high` compares with `low << shift`.
  Formula shifted_bits(Formula low, Formula high, std::int64_t shift);
  // If `whole` is the product of the other two, their bit lengths add up, but for a carry.
  Formula bits_of_product(Formula whole, Formula left, Formula right);

  // sequences.cpp
  const SequenceSymbols& sequences(smt::SortId sequence);
  Formula length(Formula sequence) { return sequences(sequence.sort()).length(sequence); }
  Formula element(Formula sequence, Formula index) {
    return sequences(sequence.sort()).element(sequence, index);
  }
  Formula append(Formula sequence, Formula last);
  // take(s, k) is take(s, k - 1) and one more element.
  Formula prefix_step(Formula sequence, Formula count);
  // Says nothing, but lets the element that a `set-idx` replaces fire the quantifiers over it.
  Formula overwritten(Formula sequence, Formula index);

  // equality.cpp. Babel-17's `==`.
  Formula same(Formula left, Formula right);

  // tables.cpp
  Formula table(const std::vector<Integer>& entries);
  // Null, unless the sequence is a table.
  const std::vector<Integer>* entries_of(Formula sequence) const;
  // As `length` and `element`, but a number where a table says which.
  Formula folded_length(Formula sequence);
  Formula folded_element(Formula sequence, Formula index);

  // collections.cpp
  const CollectionSymbols& collections(smt::SortId array);
  Formula counts(Formula sequence);
  bool has_counts(smt::SortId sequence) const { return count_symbols_.contains(sequence); }
  Formula put(Formula collection, Formula key, Formula value);

  // division.cpp
  Formula quotient(Formula dividend, Formula divisor);
  Formula remainder(Formula dividend, Formula divisor);

  // laws/division_laws.cpp. That a natural lies between two multiples of its divisor.
  Formula quotient_between(Formula dividend, Formula divisor);
  // The next three are of quotients by positive literals, rounded down as in SMT-LIB.
  // If b is a + gap, its quotient is one of two.
  Formula shifted_quotient(Formula a, Formula b, const Integer& gap, const Integer& divisor) const;
  // The same of any b that lies a little above a.
  Formula near_quotient(Formula a, Formula b, const Integer& divisor) const;
  // How the quotient by a divisor follows from that by `times` as much.
  Formula finer_quotient(Formula a, const Integer& divisor, const Integer& times) const;

  // laws/product_laws.cpp
  Formula product(Formula left, Formula right);
  // The same value, of which a solver knows next to nothing until a hint says more.
  Formula linear_product(Formula left, Formula right);
  // A sum of such products, each with its factors in one order.
  Formula value_of(const Polynomial& polynomial);
  // Two factors of one sign have a product that is not negative. It is multiplied out, so with this
  // law linear reasoning can multiply one inequality by another.
  Formula sign_of_product(const Polynomial& left, const Polynomial& right);

  // laws/sequence_laws.cpp. Has sequences tried as equal wherever the function is applied to two.
  void compare_arguments(Symbol function);

  // typing.cpp. What having a type says about a value, whose free variables are below `level`.
  Formula typing(Type type, Formula value, std::uint32_t level = 0);
  // The type whose values a Valid symbol accepts.
  Type valid_type(smt::FunctionId symbol) const;

  // rank.cpp
  Formula rank(Type type, Formula value);

 private:
  struct DivisionSymbols {
    Symbol quotient, remainder;
  };
  const DivisionSymbols& division();
  Formula remainder_by(Formula dividend, const Integer& literal);

  // laws/
  void add_sequence_laws(smt::SortId sequence);
  void add_multiset_laws(smt::SortId sequence, Symbol of);
  void add_permutation_laws(smt::SortId sequence, Symbol of);
  void add_division_laws();
  void split_dividend(Formula dividend, Formula m);
  Formula division_of_sum(Formula sum, Formula a, Formula b, Formula m);
  Formula divides_as(Formula whole, Formula m, Formula quotient, Formula remainder);
  Symbol product_symbol();

  enum class Lengths : std::uint8_t { Bounded, Free };
  Formula ranges(Type type, Formula value, std::uint32_t level, Lengths lengths);
  Formula ranges_of_parts(Type type, Formula value, std::uint32_t level, Lengths lengths);
  Symbol validity(Type type);
  Symbol validity_of_elements(Type member);
  void define_validity_on_use(Type type, Symbol valid, Formula definition);
  std::size_t unfolded_size(Type type);
  bool has_limits(Type type);

  void add_rank_axioms(Type type, Symbol rank_of);
  std::optional<Symbol> comparison_by_fields(smt::SortId sort);

  Bits bits_{*this};
  Order order_{*this};
  Sizes sizes_{*this};
  std::map<smt::SortId, SequenceSymbols> sequence_symbols_;
  std::map<smt::SortId, CollectionSymbols> collection_symbols_;
  std::map<smt::SortId, Symbol> count_symbols_;
  std::map<smt::SortId, Symbol> overwritten_symbols_;
  std::optional<DivisionSymbols> division_;
  std::optional<Symbol> product_;
  std::optional<Symbol> linear_product_;
  std::optional<Symbol> bit_length_;
  std::unordered_set<smt::Expr> expanded_;  // the products and remainders that have had their laws
  std::unordered_set<smt::Expr> moduli_;    // the literals that `%` takes as a symbol
  std::unordered_map<Type, Symbol> validities_;
  std::unordered_map<Type, bool> has_limits_;
  std::unordered_map<Type, std::size_t> unfolded_sizes_;
  std::map<smt::SortId, Symbol> ranks_;
  std::map<smt::SortId, std::optional<Symbol>> field_comparisons_;
  std::map<std::vector<Integer>, Symbol> tables_;
  std::map<smt::FunctionId, const std::vector<Integer>*> table_entries_;
};

}  // namespace b17::goals
