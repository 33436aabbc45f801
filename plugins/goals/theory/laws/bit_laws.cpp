// What an integer solver is told about bit operations. All of it is linear but the product laws.
#include <string>
#include <vector>

#include "theory/theory.hpp"

namespace b17::goals {

// The laws of one symbol. `a` and `b` are its operands, and `result` is its application to them.
class Bits::Laws {
 public:
  Laws(Bits& owner, const IntegerFunction& function)
      : bits_(owner),
        theory_(owner.theory_),
        format_(function.format),
        operation_(function.operation),
        symbol_(theory_.store(), function.function),
        variables_{theory_.bound(smt::kInt, 0)},
        a_(variables_.front()) {
    if (!is_one_of(operation_, BitOperation::Wrap, BitOperation::Not)) {
      b_ = variables_.emplace_back(theory_.bound(smt::kInt, 1));
    }
    result_ = symbol_.apply(variables_);
  }

  void state_all() {
    law("the range", fits(result_));
    // So a law about the first operand holds of the second too.
    if (is_symmetric(operation_)) law("the symmetry", is(symbol_(b_, a_)));
    if (theory_.encoding().opaque_bits) return;
    // clang-format off
    switch (operation_) {
      using enum IntegerFunction::Operation;
      case Wrap:         return wrapping();
      case Not:          return law("the value", implies(fits(a_), equal(result_, ones() - a_)));
      case And:          return conjunction();
      case Or:           return disjunction();
      case Xor:          return difference();
      case ShiftLeft:    return left_shift();
      case ShiftRight:   return right_shift();
      case RotateLeft:
      case RotateRight:  return law("the identity", implies(fits(a_) && equal(b_, 0), is(a_)));
      case WrapMultiply:
      case Quotient:
      case Remainder:    return;
    }
    // clang-format on
  }

  void state_for(const Integer& literal) {
    using enum IntegerFunction::Operation;
    b_ = number(literal);
    variables_ = {a_};
    result_ = symbol_(a_, b_);
    const bool has_amount = operation_ >= ShiftLeft;
    if (has_amount ? literal < 0 || literal >= format_.bits : !format_.holds(literal)) return;
    if (has_amount) return shift_by(smt::index(literal.to_i64()));
    if (operation_ != WrapMultiply) return mask_by(literal);
    if (theory_.encoding().laws) law("a multiple", is(bits_.wrap(format_, b_ * a_)));
  }

  void state_products() {
    if (operation_ == BitOperation::WrapMultiply) {
      return law("the product", is(bits_.wrap(format_, theory_.product(a_, b_))));
    }
    if (is_one_of(operation_, BitOperation::And, BitOperation::Or)) return prefix_masks();
    if (!is_one_of(operation_, BitOperation::ShiftLeft, BitOperation::ShiftRight)) return;
    const Formula power = bits_.power_of_two()(b_);
    const Formula meaning = operation_ == BitOperation::ShiftLeft
                                ? is(bits_.wrap(format_, theory_.product(a_, power)))
                                : below(a_ - theory_.product(result_, power), power);
    law("the product", implies(fits(a_) && is_amount(), meaning));
    if (!format_.is_signed) shifted_ones(power);
  }

 private:
  // Each run of ones costs the solver a division, so a ragged mask waits for the laws.
  static constexpr std::size_t kMostPlainRuns = 2;

  Formula number(const Integer& value) const { return theory_.number(value); }
  Formula ones() const { return number(format_.wrap(-1)); }
  Formula is(Formula value) const { return equal(result_, value); }
  Formula fits(Formula value) const {
    return number(format_.min()) <= value && value <= number(format_.max());
  }
  Formula is_natural(Formula value) const { return up_to(value, number(format_.max())); }
  Formula is_negative(Formula value) const {
    return format_.is_signed ? number(format_.min()) <= value && value <= -1 : theory_.truth(false);
  }
  Formula is_amount() const { return below(b_, number(format_.bits)); }
  Formula lowest(Formula value) const { return bits_.lowest_bit()(value); }
  Formula divided(Formula value, std::size_t bits) const {
    return bits == 0 ? value : value.with(theory_.store().div(value, two_to_the(bits)));
  }
  Formula low_bits(Formula value, std::size_t bits) const {
    return value.with(theory_.store().mod(value, two_to_the(bits)));
  }

  std::string name(const std::string& topic) const {
    return topic + " of `" + theory_.store().function(symbol_.id()).label + '`';
  }
  void law(const std::string& topic, Formula body) const {
    theory_.axiom(name(topic), {symbol_}, forall(variables_, body, {{result_}}));
  }
  // It fires only where the result is an operand of `|` or `^`.
  void lowest_bit_law(Formula body) const {
    theory_.axiom(name("the lowest bit"), {symbol_, bits_.lowest_bit()},
                  forall(variables_, body, {{lowest(result_)}}));
  }

  void wrapping() const {
    const Formula least = number(format_.min());
    const Formula shifted = format_.is_signed ? a_ - least : a_;
    const Formula rest = low_bits(shifted, format_.bits);
    law("the value", is(format_.is_signed ? rest + least : rest) && implies(fits(a_), is(a_)));
    lowest_bit_law(lowest(a_) <= lowest(result_));
  }

  void conjunction() const {
    law("the bounds", implies(is_natural(a_), up_to(result_, a_)) &&
                          implies(is_negative(a_) && is_negative(b_), result_ <= a_));
    law("the identity", implies(fits(a_) && (equal(a_, b_) || equal(b_, ones())), is(a_)));
    lowest_bit_law(lowest(a_) <= lowest(result_));
  }

  void adds_disjoint_bits() const {
    law("the sum", implies(fits(a_) && is_natural(b_) && b_ < lowest(a_), is(a_ + b_)));
    lowest_bit_law(lowest(a_) <= lowest(result_) || lowest(b_) <= lowest(result_));
  }

  void disjunction() const {
    adds_disjoint_bits();
    law("the bounds",
        implies(is_natural(a_) && is_natural(b_), a_ <= result_ && result_ <= a_ + b_) &&
            implies(is_negative(a_), a_ <= result_ && result_ <= -1));
    law("the identity", implies(fits(a_) && equal(a_, b_), is(a_)));
  }

  void difference() const {
    adds_disjoint_bits();
    law("the bounds", implies(is_natural(a_) && is_natural(b_), up_to(result_, a_ + b_)));
    law("the zero", implies(fits(a_) && fits(b_), equal(equal(a_, b_), equal(result_, 0))));
    const Formula twice = symbol_(result_, b_);
    theory_.axiom(name("the inverse"), {symbol_},
                  forall(variables_, implies(fits(a_), equal(twice, a_)), {{twice}}));
  }

  void left_shift() const {
    const Formula power = bits_.power_of_two()(b_);
    law("the identity", implies(fits(a_) && (equal(a_, 0) || equal(b_, 0)), is(a_)));
    const Formula one_bit = symbol_(number(1), b_);
    const Formula stays_positive = below(b_, number(format_.bits - (format_.is_signed ? 1 : 0)));
    theory_.axiom(name("a single bit"), {symbol_},
                  forall({b_}, implies(stays_positive, equal(one_bit, power)), {{one_bit}}));
    lowest_bit_law(implies(is_amount(), power <= lowest(result_)));
  }

  void right_shift() const {
    law("the identity", implies(fits(a_) && equal(b_, 0), is(a_)));
    law("the bounds",
        implies(is_natural(a_),
                up_to(result_, a_) && implies(0 < b_ && is_amount(), result_ + result_ <= a_)) &&
            implies(is_negative(a_), a_ <= result_ && result_ <= -1));
  }

  // The usual ways to make a mask of the low or the high bits.
  void shifted_ones(Formula power) const {
    const Formula made = symbol_(ones(), b_);
    const Formula value = operation_ == BitOperation::ShiftLeft
                              ? ones() + 1 - power
                              : bits_.power_of_two()(number(format_.bits) - b_) - 1;
    theory_.axiom(name("a mask"), {symbol_},
                  forall({b_}, implies(is_amount(), equal(made, value)), {{made}}));
  }

  // A mask of the k low bits, or of all the others, splits a natural as division by 2^k does.
  void prefix_masks() const {
    const Formula k = theory_.bound(smt::kInt, 2);
    const Formula power = bits_.power_of_two()(k);
    const Formula low = theory_.remainder(a_, power);
    const Formula keeps_low = equal(b_, power - 1);
    const Formula splits =
        operation_ == BitOperation::Or
            ? implies(keeps_low, is(a_ - low + b_))
            : implies(keeps_low, is(low)) && implies(equal(b_, ones() + 1 - power), is(a_ - low));
    const Formula applies = is_natural(a_) && fits(b_) && up_to(k, number(format_.bits));
    // Any shift by an unknown amount brings the power in.
    theory_.axiom(name("a prefix mask"), {symbol_, bits_.power_of_two()},
                  forall({a_, b_, k}, implies(applies, splits), {{result_, power}}));
  }

  void shift_by(std::size_t amount) const {
    const Formula power = number(two_to_the(amount));
    if (operation_ == BitOperation::ShiftRight) {
      return law("a literal amount", implies(fits(a_), is(divided(a_, amount))));
    }
    if (operation_ == BitOperation::ShiftLeft) {
      law("a literal amount", is(bits_.wrap(format_, power * a_)));
      return lowest_bit_law(power <= lowest(result_));
    }
    if (!theory_.encoding().laws) return;
    const std::size_t left =
        operation_ == BitOperation::RotateLeft ? amount : format_.bits - amount;
    const Formula carried = divided(low_bits(a_, format_.bits), format_.bits - left);
    law("a literal amount", is(bits_.wrap(format_, number(two_to_the(left)) * a_ + carried)));
  }

  // What `a` has of each run of ones in a mask that is not negative.
  Formulas runs_of(Integer mask) const {
    Formulas runs;
    std::size_t at = 0;
    const auto skip = [&](std::int64_t bit) {
      for (; mask.sign() != 0 && mask % 2 == bit; mask = mask / 2) ++at;
      return at;
    };
    while (mask.sign() != 0) {
      const std::size_t first = skip(0);
      const Formula run = low_bits(divided(a_, first), skip(1) - first);
      runs.push_back(first == 0 ? run : number(two_to_the(first)) * run);
    }
    return runs;
  }

  void mask_by(const Integer& mask) const {
    if (mask.sign() != 0) {
      const Integer first_bit = compute_bits(
          {.operation = BitOperation::And, .format = {.is_signed = false}}, mask, -mask);
      theory_.axiom(name("the lowest bit"), {symbol_, bits_.lowest_bit()},
                    equal(lowest(b_), number(first_bit)));
    }
    // A mask with the top bit clears the runs of its complement.
    const Integer complement = format_.wrap(-1 - mask);
    const bool clears = mask.sign() < 0 || (complement.sign() >= 0 && complement < mask);
    const Formulas runs = runs_of(clears ? complement : mask);
    if (runs.size() > kMostPlainRuns && !theory_.encoding().laws) return;
    Formula sum = runs.empty() ? number(0) : runs.front();
    for (std::size_t run = 1; run < runs.size(); ++run) sum = sum + runs[run];
    const Formula shared = clears ? a_ - sum : sum;
    Formula value = shared;
    if (operation_ != BitOperation::And) value = a_ + b_ - shared;
    if (operation_ == BitOperation::Xor) value = value - shared;
    law("a literal mask", implies(fits(a_), is(value)));
  }

  Bits& bits_;
  Theory& theory_;
  IntegerFormat format_;
  BitOperation operation_;
  Symbol symbol_;
  Formulas variables_;
  Formula a_;
  Formula b_;
  Formula result_;
};

void Bits::add_laws(const IntegerFunction& function) { Laws(*this, function).state_all(); }

void Bits::add_literal_laws(const IntegerFunction& function, const Integer& literal) {
  Laws(*this, function).state_for(literal);
}

void Bits::add_product_laws(const IntegerFunction& function) {
  Laws(*this, function).state_products();
}

}  // namespace b17::goals
