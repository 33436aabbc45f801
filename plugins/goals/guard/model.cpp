// Evaluating formulas, and drawing values.
#include "guard/model.hpp"

#include <algorithm>

#include "b17/errors.hpp"

namespace b17::goals {
namespace {

using smt::Op;

constexpr int kMaxDrawDepth = 3;
// The quantifiers inside axioms range over indexes, and no sequence drawn is longer than this.
constexpr std::int64_t kLastIndex = 8;

Concrete of_truth(bool truth) { return {truth ? 1 : 0}; }

std::uint64_t digest_of(const Concrete& value) {
  std::uint64_t digest = SplitMix64(value.number.hash()).next();
  for (const Concrete& part : value.parts) digest = SplitMix64(digest ^ digest_of(part) * 3).next();
  return digest;
}

}  // namespace

int compare(const Concrete& left, const Concrete& right) {
  if (left.number != right.number) return left.number < right.number ? -1 : 1;
  if (left.parts.size() != right.parts.size())
    return left.parts.size() < right.parts.size() ? -1 : 1;
  for (std::size_t i = 0; i < left.parts.size(); ++i) {
    if (const int order = compare(left.parts[i], right.parts[i]); order != 0) return order;
  }
  return 0;
}

bool Model::holds_at_random(smt::Expr formula) {
  if (store_.op(formula) != Op::Forall) return evaluate(formula).truth();
  const smt::Quantifier quantifier = store_.quantifier(formula);
  std::unordered_map<smt::SortId, Concrete> last;
  for (const smt::Expr variable : quantifier.variables) {
    // Equal arguments are the interesting case, and chance alone rarely gives them.
    const smt::SortId sort = store_.sort_of(variable);
    // With bits, so are a number's double or half, and the place of its highest or lowest bit.
    if (draws_bits_ && sort == smt::kInt && last.contains(sort) && random_.below(3) == 0) {
      last[sort] = {draw_relative(last[sort].number, random_)};
    } else if (!last.contains(sort) || random_.below(4) != 0) {
      last[sort] = draw(sort, random_, 0);
    }
    bound_[variable] = last[sort];
  }
  try {
    return evaluate(quantifier.body).truth();
  } catch (const TooLong&) {
    return true;
  }
}

Concrete Model::evaluate(smt::Expr expr) {
  const Op op = store_.op(expr);
  if (op == Op::Bound) return bound_.at(expr);
  if (op == Op::Number) return {store_.number_of(expr)};
  if (op == Op::Forall || op == Op::Exists) return of_truth(quantify(expr));
  Arguments operands;
  for (const smt::Expr operand : store_.operands(expr)) operands.push_back(evaluate(operand));
  return connect(expr, operands);
}

Concrete Model::connect(smt::Expr expr, const Arguments& operands) const {
  const smt::Node& node = store_.node(expr);
  const auto number = [&](std::size_t operand) { return operands[operand].number; };
  switch (node.op) {
    case Op::True:
      return of_truth(true);
    case Op::False:
      return of_truth(false);
    case Op::Apply:
      return apply(static_cast<smt::FunctionId>(node.first), operands);
    case Op::Not:
      return of_truth(!operands[0].truth());
    case Op::And:
      return of_truth(std::ranges::all_of(operands, &Concrete::truth));
    case Op::Or:
      return of_truth(std::ranges::any_of(operands, &Concrete::truth));
    case Op::Implies:
      return of_truth(!operands[0].truth() || operands[1].truth());
    case Op::Ite:
      return operands[operands[0].truth() ? 1 : 2];
    case Op::Equal:
      return of_truth(operands[0] == operands[1]);
    case Op::Less:
      return of_truth(precedes(operands[0], operands[1]));
    case Op::LessEqual:
      return of_truth(number(0) <= number(1));
    case Op::Add:
      return {number(0) + number(1)};
    case Op::Subtract:
      return {number(0) - number(1)};
    case Op::Multiply:
      return {number(0) * number(1)};
    case Op::Negate:
      return {-number(0)};
    case Op::Div:
      return {floor_divide(number(0), number(1))};
    case Op::Mod:
      return {number(0) - number(1) * floor_divide(number(0), number(1))};
    case Op::Select:
      return select(operands[0], operands[1]);
    case Op::Store:
      return store(operands[0], operands[1], operands[2]);
    case Op::Construct:
      return {std::int64_t{node.first}, operands};
    case Op::Test:
      return of_truth(number(0) == std::int64_t{node.first});
    case Op::Project:
      if (number(0) == std::int64_t{node.first}) return operands[0].parts[node.second];
      return junk(node.sort, ~(std::uint64_t{node.first} << 32U | node.second), operands);
    case Op::Number:
    case Op::Bound:
    case Op::Trigger:
    case Op::Forall:
    case Op::Exists:
    case Op::BitVector:
      break;
  }
  throw Fault("the axiom guard can't evaluate an operator");
}

bool Model::quantify(smt::Expr expr) {
  const smt::Quantifier quantifier = store_.quantifier(expr);
  const smt::Expr variable = quantifier.variables.front();
  if (quantifier.variables.size() != 1 || store_.sort_of(variable) != smt::kInt) {
    throw Fault("the axiom guard evaluates inner quantifiers over one index only");
  }
  const bool universal = store_.op(expr) == Op::Forall;
  const Concrete outer = bound_[variable];
  bool result = universal;
  for (std::int64_t index = -2; index <= kLastIndex && result == universal; ++index) {
    bound_[variable] = {index};
    result = evaluate(quantifier.body).truth();
  }
  bound_[variable] = outer;
  return result;
}

Concrete Model::draw(smt::SortId sort, SplitMix64& random, int depth) const {
  const auto some = [&](std::uint64_t most) {
    return depth >= kMaxDrawDepth ? 0 : static_cast<std::int64_t>(random.below(most + 1));
  };
  const smt::Sort& declared = store_.sort(sort);
  Concrete value;
  switch (declared.kind) {
    case smt::SortKind::Bool:
      return of_truth(random.below(2) == 1);
    case smt::SortKind::BitVector:
      throw Fault("no axiom mentions a bit-vector");
    case smt::SortKind::Int: {
      if (draws_bits_ && random.below(4) != 0) return {draw_bits(random)};
      const Integer small = static_cast<std::int64_t>(random.below(7)) - 2;
      return {random.below(16) == 0 ? small + kMaxI64 : small};
    }
    case smt::SortKind::Opaque:
      for (std::int64_t left = some(3); left > 0; --left)
        value.parts.push_back(draw(theory_.element_sort(sort), random, depth + 1));
      break;
    case smt::SortKind::Array:
      for (std::int64_t left = some(4); left > 0; --left) {
        const Concrete key = draw(declared.arguments[0], random, depth + 1);
        value = store(value, key, draw(declared.arguments[1], random, depth + 1));
      }
      break;
    case smt::SortKind::Datatype:
      // The first constructor of each sampled type is not recursive.
      value.number = some(declared.constructors.size() - 1);
      for (const smt::SortId field : declared.constructors[smt::index(value.number.to_i64())]) {
        value.parts.push_back(draw(field, random, depth + 1));
      }
      break;
  }
  return value;
}

Concrete Model::junk(smt::SortId sort, std::uint64_t operation, const Arguments& arguments) const {
  SplitMix64 random(seed_ ^ SplitMix64(operation).next() ^ digest_of({0, arguments}));
  return draw(sort, random, 0);
}

}  // namespace b17::goals
