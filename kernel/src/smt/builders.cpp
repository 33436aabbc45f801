// Building expressions: each builder checks sorts and folds constants.
#include <algorithm>
#include <utility>

#include "b17/errors.hpp"
#include "b17/formulas.hpp"

namespace b17::smt {
namespace {

void require(bool condition, const char* what) {
  if (!condition) throw Fault(std::string("an ill-formed formula: ") + what);
}

}  // namespace

Expr Formulas::truth(bool value) { return intern(value ? Op::True : Op::False, kBool, {}); }

Expr Formulas::bound(SortId sort, std::uint32_t level) {
  return intern({.op = Op::Bound, .sort = sort, .first = level}, {});
}

Expr Formulas::constant(SortId sort, std::string label) {
  return apply(add_function({.result = sort, .label = std::move(label)}), {});
}

Expr Formulas::apply(FunctionId function, const Exprs& arguments) {
  const Function& callee = functions_[index(function)];
  require(arguments.size() == callee.parameters.size(), "a wrong number of arguments");
  for (std::size_t i = 0; i < arguments.size(); ++i) expect(arguments[i], callee.parameters[i]);
  return intern(
      {.op = Op::Apply, .sort = callee.result, .first = static_cast<std::uint32_t>(function)},
      arguments);
}

Expr Formulas::negation(Expr operand) {
  expect(operand, kBool);
  if (op(operand) == Op::True || op(operand) == Op::False) return truth(op(operand) == Op::False);
  if (op(operand) == Op::Not) return operands(operand)[0];
  return intern(Op::Not, kBool, {operand});
}

Expr Formulas::junction(Op op, const Exprs& operands) {
  const Op neutral = op == Op::And ? Op::True : Op::False;
  const Op decisive = op == Op::And ? Op::False : Op::True;
  Exprs kept;
  for (const Expr operand : operands) {
    expect(operand, kBool);
    if (node(operand).op == decisive) return operand;
    if (node(operand).op != neutral) kept.push_back(operand);
  }
  if (kept.empty()) return truth(op == Op::And);
  return kept.size() == 1 ? kept.front() : intern({.op = op}, kept);
}

Expr Formulas::conjunction(const Exprs& operands) { return junction(Op::And, operands); }
Expr Formulas::disjunction(const Exprs& operands) { return junction(Op::Or, operands); }

Expr Formulas::implies(Expr premise, Expr conclusion) {
  expect(premise, kBool);
  expect(conclusion, kBool);
  if (op(premise) == Op::True || op(conclusion) == Op::True) return conclusion;
  if (op(premise) == Op::False) return truth(true);
  return intern(Op::Implies, kBool, {premise, conclusion});
}

Expr Formulas::ite(Expr condition, Expr then, Expr otherwise) {
  expect(condition, kBool);
  expect(otherwise, sort_of(then));
  if (op(condition) == Op::True || then == otherwise) return then;
  if (op(condition) == Op::False) return otherwise;
  return intern(Op::Ite, sort_of(then), {condition, then, otherwise});
}

Expr Formulas::equal(Expr left, Expr right) {
  expect(right, sort_of(left));
  if (op(left) == Op::Number && op(right) == Op::Number) {
    return truth(number_of(left) == number_of(right));
  }
  // (= x x) stays: a program may write it to mention x, so that a quantifier fires.
  return intern(Op::Equal, kBool, {left, right});
}

std::optional<Expr> Formulas::fold(Op op, Expr left, Expr right) {
  expect(left, kInt);
  expect(right, kInt);
  if (node(left).op != Op::Number || node(right).op != Op::Number) return std::nullopt;
  const Integer a = number_of(left);
  const Integer b = number_of(right);
  switch (op) {
    case Op::Less:
      return truth(a < b);
    case Op::LessEqual:
      return truth(a <= b);
    case Op::Add:
      return number(a + b);
    case Op::Subtract:
      return number(a - b);
    case Op::Multiply:
      return number(a * b);
    case Op::Div:
      return number(floor_divide(a, b));
    case Op::Mod:
      return number(a - b * floor_divide(a, b));
    default:
      return std::nullopt;
  }
}

Expr Formulas::less(Expr left, Expr right) {
  if (const auto folded = fold(Op::Less, left, right)) return *folded;
  return intern(Op::Less, kBool, {left, right});
}

Expr Formulas::less_equal(Expr left, Expr right) {
  if (const auto folded = fold(Op::LessEqual, left, right)) return *folded;
  return intern(Op::LessEqual, kBool, {left, right});
}

Expr Formulas::add(Expr left, Expr right) {
  if (const auto folded = fold(Op::Add, left, right)) return *folded;
  return intern(Op::Add, kInt, {left, right});
}

Expr Formulas::subtract(Expr left, Expr right) {
  if (const auto folded = fold(Op::Subtract, left, right)) return *folded;
  return intern(Op::Subtract, kInt, {left, right});
}

Expr Formulas::multiply(Expr left, Expr right) {
  if (const auto folded = fold(Op::Multiply, left, right)) return *folded;
  return intern(Op::Multiply, kInt, {left, right});
}

Expr Formulas::negate(Expr operand) {
  if (const auto folded = fold(Op::Subtract, number(0), operand)) return *folded;
  return intern(Op::Negate, kInt, {operand});
}

Expr Formulas::div(Expr dividend, const Integer& positive_divisor) {
  require(positive_divisor.sign() > 0, "a divisor that is not positive");
  const Expr divisor = number(positive_divisor);
  if (const auto folded = fold(Op::Div, dividend, divisor)) return *folded;
  return intern(Op::Div, kInt, {dividend, divisor});
}

Expr Formulas::mod(Expr dividend, const Integer& positive_divisor) {
  require(positive_divisor.sign() > 0, "a divisor that is not positive");
  const Expr divisor = number(positive_divisor);
  if (const auto folded = fold(Op::Mod, dividend, divisor)) return *folded;
  return intern(Op::Mod, kInt, {dividend, divisor});
}

Expr Formulas::select(Expr array, Expr key) {
  const Sort& declared = sort(sort_of(array));
  require(declared.kind == SortKind::Array, "a select from no array");
  expect(key, declared.arguments[0]);
  return intern(Op::Select, declared.arguments[1], {array, key});
}

Expr Formulas::store(Expr array, Expr key, Expr value) {
  const Sort& declared = sort(sort_of(array));
  require(declared.kind == SortKind::Array, "a store into no array");
  expect(key, declared.arguments[0]);
  expect(value, declared.arguments[1]);
  return intern(Op::Store, sort_of(array), {array, key, value});
}

Expr Formulas::construct(SortId datatype, std::uint32_t constructor, const Exprs& fields) {
  const std::vector<SortId>& declared = sort(datatype).constructors.at(constructor);
  require(fields.size() == declared.size(), "a wrong number of fields");
  for (std::size_t i = 0; i < fields.size(); ++i) expect(fields[i], declared[i]);
  return intern({.op = Op::Construct, .sort = datatype, .first = constructor}, fields);
}

Expr Formulas::test(std::uint32_t constructor, Expr value) {
  const std::size_t constructors = sort(sort_of(value)).constructors.size();
  require(constructor < constructors, "a test for no constructor");
  if (constructors == 1) return truth(true);
  return intern({.op = Op::Test, .first = constructor}, {&value, 1});
}

Expr Formulas::project(std::uint32_t constructor, std::uint32_t field, Expr value) {
  const SortId result = sort(sort_of(value)).constructors.at(constructor).at(field);
  if (op(value) == Op::Construct && node(value).first == constructor) return operands(value)[field];
  return intern({.op = Op::Project, .sort = result, .first = constructor, .second = field},
                {&value, 1});
}

Expr Formulas::quantify(Op op, const Exprs& variables, Expr body,
                        const std::vector<Exprs>& triggers) {
  expect(body, kBool);
  // Every sort has a value, so a body that ignores the variables needs no quantifier.
  if (variables.empty() || node(body).ground) return body;
  require(std::ranges::all_of(variables, [&](Expr v) { return node(v).op == Op::Bound; }),
          "a quantifier over no variable");
  Exprs parts = variables;
  for (const Exprs& trigger : triggers) parts.push_back(intern({.op = Op::Trigger}, trigger));
  parts.push_back(body);
  return intern({.op = op,
                 .first = static_cast<std::uint32_t>(variables.size()),
                 .second = static_cast<std::uint32_t>(triggers.size())},
                parts);
}

Expr Formulas::forall(const Exprs& variables, Expr body, const std::vector<Exprs>& triggers) {
  return quantify(Op::Forall, variables, body, triggers);
}

Expr Formulas::exists(const Exprs& variables, Expr body) {
  return quantify(Op::Exists, variables, body, {});
}

}  // namespace b17::smt
