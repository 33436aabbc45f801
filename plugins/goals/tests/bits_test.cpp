// Claims about bits, whose truth is found by trying every value of two bytes.
#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "b17/stages/verifier.hpp"
#include "b17/support/random.hpp"
#include "b17/testing.hpp"
#include "bit_vectors/query.hpp"
#include "theory/theory.hpp"

namespace b17::goals {
namespace {

constexpr std::size_t kBytePairs = 1U << 16U;

// Two unknown integers, and the means to ask about them.
class BitBench {
 public:
  explicit BitBench(Strategy strategy = Strategy::Plain)
      : theory(set_, types_, encoding_for(strategy)),
        x(theory.constant(smt::kInt, "x")),
        y(theory.constant(smt::kInt, "y")) {}

  smt::Answer ask(Formula claim, const std::string& solver, bool by_bits) {
    static Pipeline pipeline("cross");
    const QueryRequest request{.claim = claim, .also_assume = exprs(facts), .watch = {x, y}};
    const smt::Query query =
        by_bits ? make_bit_vector_query(set_, request).value() : make_query(set_, request);
    const std::uint64_t budget = by_bits ? 5'000'000 : 20'000;
    const Question question{&query, solver, {.budget = budget}};
    return pipeline.get<Verifier>().ask({question}, {.use_cache = false}).front().answer;
  }
  bool proves(Formula claim) { return ask(claim, "z3", true).status == smt::Status::Proved; }

 private:
  TypeTable types_;
  GoalSet set_;

 public:
  Theory theory;
  Formula x, y;
  Formulas facts;
};

// A term, and its value at each pair of bytes.
struct Tabulated {
  Formula term;
  std::vector<std::int64_t> values;
};

class RandomTerms {
 public:
  RandomTerms(BitBench& bench, std::uint64_t seed)
      : bench_(bench), random_(seed), format_{.bits = 8, .is_signed = seed % 2 == 1} {}

  IntegerFormat format() const { return format_; }
  std::int64_t byte(std::int64_t bits) const {
    return format_.is_signed ? ((bits + 128) & 255) - 128 : bits & 255;
  }

  // Arithmetic on integers, over bit operations on bytes.
  Tabulated mixed() {
    Tabulated a = bitwise(2);
    const Tabulated b = bitwise(1);
    Theory& theory = bench_.theory;
    switch (random_.below(6)) {
      case 0:
        return join(a.term - b.term, a, b, std::minus());
      case 1:
        return join(a.term * b.term, a, b, std::multiplies());
      case 2:
        return join(theory.quotient(a.term - b.term, theory.number(-7)), a, b,
                    [](auto p, auto q) { return (p - q) / -7; });
      case 3:
        return join(theory.remainder(a.term + b.term, theory.number(8)), a, b,
                    [](auto p, auto q) { return (p + q) % 8; });
      case 4:
        return join(ite(equal(b.term, 0), a.term,
                        theory.quotient(a.term, b.term) + theory.remainder(a.term, b.term)),
                    a, b, [](auto p, auto q) { return q == 0 ? p : p / q + p % q; });
      default:
        return a;
    }
  }

 private:
  using Operator = std::function<std::int64_t(std::int64_t, std::int64_t)>;
  static Tabulated join(Formula term, Tabulated a, const Tabulated& b, const Operator& compute) {
    std::ranges::transform(a.values, b.values, a.values.begin(), compute);
    return {term, std::move(a.values)};
  }

  Tabulated literal(std::int64_t value) const {
    return {bench_.theory.number(value), std::vector(kBytePairs, value)};
  }
  Tabulated variable(bool is_x) const {
    Tabulated made{is_x ? bench_.x : bench_.y, std::vector<std::int64_t>(kBytePairs)};
    std::int64_t pair = 0;
    for (std::int64_t& value : made.values) value = byte(is_x ? pair++ >> 8 : pair++);
    return made;
  }

  Tabulated bitwise(int depth) {
    using enum IntegerFunction::Operation;
    if (depth == 0) return variable(random_.below(2) == 0);
    const auto operation = static_cast<BitOperation>(random_.below(smt::index(RotateRight) + 1));
    const Tabulated a = bitwise(depth - 1);
    const auto drawn = static_cast<std::int64_t>(random_.below(operation >= ShiftLeft ? 8 : 256));
    const Tabulated b = random_.below(2) == 0 ? literal(byte(drawn)) : bitwise(depth - 1);
    Formulas operands{a.term, b.term};
    if (operation == Wrap) operands = {a.term - b.term};
    if (operation == Not) operands = {a.term};
    const Formula term = bench_.theory.bits().apply(operation, format_, operands);
    return join(term, a, b, [&](std::int64_t p, std::int64_t q) {
      const std::int64_t by = q & 7;
      const std::int64_t own = p & 255;
      const std::array results{p - q,
                               p * q,
                               ~p,
                               p & q,
                               p | q,
                               p ^ q,
                               own << by,
                               p >> by,
                               own << by | own >> (8 - by),
                               own >> by | own << (8 - by)};
      return byte(results.at(smt::index(operation)));
    });
  }

  BitBench& bench_;
  SplitMix64 random_;
  IntegerFormat format_;
};

// No one fact gives a range under a guard, so then the bytes are as wide as any integer.
void assume_bytes(BitBench& bench, IntegerFormat format, bool under_a_guard) {
  const Formula guard = bench.theory.constant(smt::kBool, "guard");
  const Formula other = bench.theory.constant(smt::kBool, "other");
  bench.facts = {guard || other, guard || !other};
  for (const Formula byte : {bench.x, bench.y}) {
    const Formula fits = byte.number(format.min()) <= byte && byte <= byte.number(format.max());
    bench.facts.push_back(under_a_guard ? implies(guard, fits) : fits);
  }
}

// The claim is that a term is at most its greatest value where x + y is some constant.
TEST(Bits, ProveTrueBoundsAndRefuteTighterOnes) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    BitBench bench(seed % 3 == 0 ? Strategy::Plain : Strategy::Deep);
    RandomTerms terms(bench, seed);
    assume_bytes(bench, terms.format(), seed % 4 >= 2);
    const Tabulated tested = terms.mixed();
    const auto sum = static_cast<std::int64_t>(seed * 3 + 20);
    bench.facts.push_back(equal(bench.x + bench.y, sum));
    const auto value_at = [&](std::int64_t x, std::int64_t y) {
      return tested.values.at(smt::index((x & 255) << 8 | (y & 255)));
    };
    std::int64_t greatest = INT64_MIN;
    for (std::int64_t x = -128; x < 256; ++x) {
      if (terms.byte(x) == x && terms.byte(sum - x) == sum - x) {
        greatest = std::max(greatest, value_at(x, sum - x));
      }
    }

    const std::string solver = seed % 5 == 0 ? "cvc5" : "z3";
    EXPECT_EQ(bench.ask(tested.term <= greatest, solver, true).status, smt::Status::Proved);
    const Formula too_tight = tested.term <= greatest - 1;
    EXPECT_NE(bench.ask(too_tight, solver, false).status, smt::Status::Proved);
    const smt::Answer model = bench.ask(too_tight, solver, true);
    ASSERT_EQ(model.status, smt::Status::Model) << model.detail;
    EXPECT_EQ(value_at(model.values.at(0).value().to_i64(), model.values.at(1).value().to_i64()),
              greatest);
  }
}

TEST(Bits, ReadOnlyTheLowBitsOfAnUnboundedInteger) {
  BitBench bench;
  const Formula x = bench.x;
  const Formula y = bench.y;
  const auto low = [&](Formula of) { return bench.theory.bits().wrap({64, false}, of); };
  const Formula huge = x.number(two_to_the(70));
  const auto half = [](Formula of) { return of.with(of.store().div(of, 2)); };
  bench.facts = {equal(low(x), low(y))};

  EXPECT_TRUE(bench.proves(equal(low(x + 3), low(y + huge + 3))));
  EXPECT_TRUE(bench.proves(implies(up_to(x, x.number(9)) && up_to(y, x.number(9)), equal(x, y))));
  EXPECT_FALSE(bench.proves(equal(x, y)));
  EXPECT_FALSE(bench.proves(x < huge));
  EXPECT_FALSE(bench.proves(-huge < x + y));
  EXPECT_FALSE(bench.proves(!(huge < x && x < y)));
  EXPECT_FALSE(bench.proves(implies(huge < x && huge < y, equal(x, y))));
  EXPECT_FALSE(bench.proves(implies(huge < x && huge < y, equal(low(half(x)), low(half(y))))));
  EXPECT_FALSE(bench.proves(implies(huge < x && huge < y, !equal(x - y, huge))));
}

TEST(Bits, KeepEachQuantifierInItsPlace) {
  BitBench bench;
  const Symbol f = bench.theory.declare(Builtin::None, "f", {smt::kInt}, smt::kInt);
  const Formula i = bench.theory.bound(smt::kInt, 0);
  const auto is_even = [&](Formula of) {
    return equal(bench.theory.bits().apply(BitOperation::And, {}, {f(of), of.number(1)}), 0);
  };
  const Formula all = forall({i}, is_even(i));
  const Formula some = exists({i}, is_even(i));

  EXPECT_TRUE(bench.proves(implies(all, is_even(bench.x))));
  EXPECT_TRUE(bench.proves(implies(is_even(bench.x), some)));
  EXPECT_FALSE(bench.proves(implies(is_even(bench.x), all)));
  EXPECT_FALSE(bench.proves(implies(some, is_even(bench.x))));
  EXPECT_FALSE(bench.proves(equal(all, some)));
  // The inner variable hides the outer one.
  EXPECT_FALSE(bench.proves(implies(forall({i}, is_even(i) || !all), all)));
}

TEST(Bits, LeaveAGoalWithoutThemAlone) {
  const TypeTable types;
  GoalSet set;
  Theory theory(set, types);
  const Formula x = theory.constant(smt::kInt, "x");
  theory.bits().wrap({}, x);
  EXPECT_FALSE(make_bit_vector_query(set, {.claim = 0 <= theory.quotient(x, x)}).has_value());
}

}  // namespace
}  // namespace b17::goals
