// Random integer and boolean expressions.
#include <cmath>
#include <cstdint>

#include "b17/support/arithmetic.hpp"
#include "values.hpp"

namespace b17::crosscheck_backends {
namespace {

constexpr double kSurelyFits = 1e15;  // and a double holds it exactly

Number constant(std::int64_t number) {
  return {std::to_string(number), std::abs(static_cast<double>(number))};
}

std::optional<Number> unbounded(const std::optional<std::string>& text) {
  if (!text) return std::nullopt;
  return Number{*text};
}

}  // namespace

Number Expressions::number(int depth) {
  const std::size_t nested = depth > 0 ? 1 : 0;
  return dice_.choose<Number>({
      {2, [&] { return literal(); }},
      {7, [&] { return read_number(); }},
      {1, [&] { return unbounded(length(depth)); }},
      {7 * nested, [&] { return arithmetic(depth - 1); }},
      {3 * nested, [&] { return division(depth - 1); }},
      {nested, [&] { return negation(depth - 1); }},
      {2 * nested, [&] { return unbounded(indirect(draft_.prelude.i64(), depth - 1)); }},
  });
}

Number Expressions::literal() {
  if (dice_.chance(90)) return constant(static_cast<std::int64_t>(dice_.below(15)) - 5);
  return constant(dice_.pick<std::int64_t>(
      {kMinI64, kMinI64 + 1, kMaxI64, kMaxI64 - 1, 3'037'000'500, -2'147'483'649, 65'536}));
}

Number Expressions::clamped(Number number) {
  if (number.bound <= kSmall) return number;
  return {form("%", {number.text, "1000"}), kSmall};
}

std::string Expressions::small_number(int depth) {
  const Number any = number(depth);
  return any.bound > kSmall && draft_.slip() ? any.text : clamped(any).text;
}

std::optional<Number> Expressions::read_number() {
  const auto place = find_place(draft_, false, [](Type type) { return type.is_integer(); });
  if (!place) return std::nullopt;
  if (place->is_variable()) return Number{place->text, place->root->bound};
  return Number{guarded(*place, place->text, place->type)};
}

Number Expressions::arithmetic(int depth) {
  const std::string symbol = dice_.pick<std::string>({"+", "+", "-", "-", "*"});
  Number left = number(depth);
  // Products of two unknowns are what solvers find hard.
  Number right = symbol == "*" && dice_.chance(80) ? literal() : number(depth);
  const auto bound = [&] {
    return symbol == "*" ? (left.bound + 1) * (right.bound + 1) : left.bound + right.bound;
  };
  if (bound() > kSurelyFits && !draft_.ghost && !draft_.slip()) {
    left = clamped(left);
    right = clamped(right);
  }
  return {form(symbol, {left.text, right.text}), bound()};
}

Number Expressions::division(int depth) {
  const std::string symbol = dice_.chance(50) ? "/" : "%";
  const Number dividend = number(depth);
  if (draft_.slip()) {
    const Number divisor = dice_.chance(25) ? constant(-1) : number(depth);
    return {form(symbol, {dividend.text, divisor.text})};
  }
  const Local* divisor = draft_.pick([](const Local& local) { return local.type.is_integer(); });
  if (divisor != nullptr && dice_.chance(30)) {
    const std::string safe =
        dice_.chance(50) ? form(">", {divisor->name, "0"}) : form("<", {divisor->name, "-1"});
    return {form("if", {safe, form(symbol, {dividend.text, divisor->name}), "0"})};
  }
  const Number by = constant(dice_.pick<std::int64_t>({1, 2, -2, 3, -3, 7, -10}));
  return {form(symbol, {dividend.text, by.text}), symbol == "%" ? by.bound : dividend.bound};
}

Number Expressions::negation(int depth) {
  Number operand = number(depth);
  if (operand.bound > kSurelyFits && !draft_.slip()) operand = clamped(operand);
  // `neg` of a literal does not parse.
  const bool is_literal = operand.text.find_first_not_of("-0123456789") == std::string::npos;
  return {is_literal ? form("-", {"0", operand.text}) : form("neg", {operand.text}), operand.bound};
}

Expressions::Text Expressions::length(int depth) {
  const Type i64 = draft_.prelude.i64();
  // Only B17-0 reads a vector that no variable holds.
  if (!draft_.prelude.has_data() && !draft_.ghost && dice_.chance(15)) {
    return form("len", {construct(draft_.prelude.vector_of(i64), depth)});
  }
  const auto place = find_place(draft_, false, [](Type type) { return type.is_sequence(); });
  if (!place) return std::nullopt;
  return guarded(*place, form("len", {place->text}), i64);
}

std::string Expressions::condition(int depth) {
  const std::size_t nested = depth > 0 ? 1 : 0;
  const Type boolean = draft_.prelude.boolean();
  return dice_.choose<std::string>({
      {1, [&] { return std::string(dice_.chance(50) ? "true" : "false"); }},
      {3, [&] { return read(boolean); }},
      {3, [&] { return test_constructor(depth); }},
      {8, [&] { return comparison(depth - 1); }},
      {5 * nested, [&] { return connective(depth - 1); }},
      {nested, [&] { return form("not", {condition(depth - 1)}); }},
      {nested, [&] { return indirect(boolean, depth - 1); }},
  });
}

// The parts of a braced list are evaluated in order.
std::string Expressions::comparison(int depth) {
  const std::string symbol = dice_.pick<std::string>({"==", "!=", "<", "<=", ">", ">="});
  return form(symbol, {number(depth).text, number(depth).text});
}

std::string Expressions::connective(int depth) {
  const std::string symbol = dice_.pick<std::string>({"and", "and", "or", "or", "=>", "==", "!="});
  return form(symbol, {condition(depth), condition(depth)});
}

Expressions::Text Expressions::test_constructor(int depth) {
  if (!draft_.prelude.has_data()) return std::nullopt;
  const auto test = [&](Type type, const std::string& operand) {
    return form("is", {std::string(dice_.pick(type.data().constructors).name), operand});
  };
  // Nothing around this value says what its type's arguments are.
  const Type fresh = draft_.prelude.random_type(dice_, 1);
  if (!draft_.ghost && fresh.kind() == TypeKind::Data && !draft_.prelude.moves(fresh)) {
    return test(fresh, construct(fresh, depth - 1));
  }
  const auto place =
      find_place(draft_, false, [](Type type) { return type.kind() == TypeKind::Data; });
  if (!place) return std::nullopt;
  return guarded(*place, test(place->type, place->text), draft_.prelude.boolean());
}

}  // namespace b17::crosscheck_backends
