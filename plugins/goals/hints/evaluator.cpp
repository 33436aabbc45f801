#include "hints/evaluator.hpp"

#include <algorithm>
#include <ranges>

namespace b17::goals {
namespace {

using smt::Op;

// Counts, not seconds, so that a goal is the same on every machine.
constexpr std::size_t kWorkPerTerm = 400'000;
constexpr std::size_t kWorkInAll = 1'200'000;
constexpr std::size_t kMaxDepth = 1'000;  // so the C++ stack holds, in any build
constexpr std::size_t kMaxValueSize = 100'000;
constexpr std::size_t kMaxBits = 1U << 16U;

}  // namespace

std::optional<Closed> Evaluator::value_of(Formula term) {
  limit_ = std::min(work_ + kWorkPerTerm, kWorkInAll);
  // A call that comes too deep is made from here, and is then known when its caller starts again.
  std::vector<Call> waiting;
  while (true) {
    postponed_.reset();
    Result value = waiting.empty() ? evaluate(term) : call(waiting.back());
    if (!value && postponed_ && spend(1)) {
      waiting.push_back(std::move(*postponed_));
    } else if (value && !waiting.empty()) {
      waiting.pop_back();
    } else {
      return value;
    }
  }
}

bool Evaluator::spend(std::size_t work) {
  work_ += work;
  return work_ <= limit_;
}

Evaluator::Result Evaluator::evaluate(Formula term) {
  if (term.is_ground()) {
    if (const auto known = ground_.find(term); known != ground_.end()) return known->second;
  }
  if (depth_ >= kMaxDepth || !spend(1)) return std::nullopt;
  ++depth_;
  Result value = compute(term);
  --depth_;
  if (value && (value->size() > kMaxValueSize || value->depth() > kMaxDepth ||
                value->number().bit_width() > kMaxBits)) {
    value.reset();
  }
  if (term.is_ground() && (value || !postponed_)) ground_.emplace(term, value);
  return value;
}

// These forms decide which of their operands are evaluated.
Evaluator::Result Evaluator::compute(Formula term) {
  const Op op = term.op();
  if (op == Op::Bound) {
    for (const auto& [variable, value] : std::views::reverse(bindings_)) {
      if (variable == static_cast<smt::Expr>(term)) return value;
    }
    return std::nullopt;
  }
  if (op == Op::Forall || op == Op::Exists) return quantify(term);
  if (op == Op::And || op == Op::Or) return connect(term, op == Op::Or);

  const Formulas operands = term.operands();
  if (op == Op::Ite || op == Op::Implies) {
    const Result test = evaluate(operands[0]);
    if (!test) return std::nullopt;
    if (test->truth()) return evaluate(operands[1]);
    return op == Op::Ite ? evaluate(operands[2]) : Closed::of(true);
  }
  Values values;
  values.reserve(operands.size());
  for (const Formula operand : operands) {
    Result value = evaluate(operand);
    if (!value) return std::nullopt;
    values.push_back(std::move(*value));
  }
  return operate(term, values);
}

Evaluator::Result Evaluator::connect(Formula term, bool decisive) {
  for (const Formula operand : term.operands()) {
    Result value = evaluate(operand);
    if (!value || value->truth() == decisive) return value;
  }
  return Closed::of(!decisive);
}

Evaluator::Result Evaluator::operate(Formula term, const Values& operands) {
  const smt::Node node = term.store().node(term);
  const auto a = [&] { return operands.front().number(); };
  const auto b = [&] { return operands.back().number(); };
  // clang-format off
  switch (node.op) {
    using enum smt::Op;
    case True:      return Closed::of(true);
    case False:     return Closed::of(false);
    case Number:    return Closed(term.store().number_of(term));
    case Apply:     return apply(term, operands);
    case Not:       return Closed::of(!operands.front().truth());
    case Less:      return precedes(operands.front(), operands.back());
    case LessEqual: return Closed::of(a() <= b());
    case Add:       return Closed(a() + b());
    case Subtract:  return Closed(a() - b());
    case Multiply:  return Closed(a() * b());
    case Negate:    return Closed(-a());
    case Div:       return Closed(floor_divide(a(), b()));
    case Mod:       return Closed(a() - b() * floor_divide(a(), b()));
    case Construct: return Closed(operands, std::int64_t{node.first});
    case Test:      return Closed::of(a() == std::int64_t{node.first});
    case Project:
      if (a() == std::int64_t{node.first}) return operands.front().parts().at(node.second);
      break;
    case Equal:
      if (spend(operands.front().size())) return Closed::of(operands.front() == operands.back());
      break;
    // The only arrays that have a value here are multisets.
    case Select:
      if (!spend(operands.front().size())) break;
      return Closed(Integer(std::ranges::count(operands.front().parts(), operands.back())));
    case Store: case Trigger: case Bound: case And: case Or: case Implies: case Ite: case Forall:
    case Exists: case BitVector:
      break;
  }
  // clang-format on
  return std::nullopt;
}

Evaluator::Result Evaluator::with_arguments(const Formulas& parameters, const Values& arguments,
                                            Formula term) {
  Bindings own;
  own.reserve(parameters.size());
  for (std::size_t i = 0; i < parameters.size(); ++i) own.emplace_back(parameters[i], arguments[i]);
  std::swap(own, bindings_);
  Result value = evaluate(term);
  std::swap(own, bindings_);
  return value;
}

Evaluator::Result Evaluator::call(Call application) {
  const auto& [function, arguments] = application;
  for (const Closed& argument : arguments) {
    if (!spend(argument.size())) return std::nullopt;
  }
  if (const auto known = calls_.find(application); known != calls_.end()) return known->second;
  if (depth_ > kMaxDepth / 2) {
    postponed_ = std::move(application);
    return std::nullopt;
  }
  const FunctionDefinition& definition = definitions_.functions.at(function);
  const Result admitted = with_arguments(definition.parameters, arguments, definition.domain);
  if (!admitted || !admitted->truth()) return std::nullopt;
  Result value = with_arguments(definition.parameters, arguments, definition.body);
  if (value) calls_.emplace(std::move(application), *value);
  return value;
}

Evaluator::Result Evaluator::build(const BuiltSequence& built, const Values& arguments) {
  const Integer count = arguments.back().number();
  if (count.sign() < 0) return std::nullopt;
  // The element doesn't mention the count, so the index takes its place.
  Formulas parameters = built.parameters;
  parameters.back() = built.index;
  Values with_index = arguments;
  Values elements;
  for (Integer index = 0; index < count; index = index + 1) {
    with_index.back() = Closed(index);
    Result element =
        spend(1) ? with_arguments(parameters, with_index, built.element) : std::nullopt;
    if (!element) return std::nullopt;
    elements.push_back(std::move(*element));
  }
  return Closed(std::move(elements));
}

}  // namespace b17::goals
