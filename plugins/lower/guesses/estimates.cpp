#include "guesses/estimates.hpp"

#include <algorithm>
#include <cstddef>

#include "nodes.hpp"

namespace b17::lower {
namespace {

Estimate integer(Amount amount) { return {.number = std::move(amount), .size = Amount(1)}; }

bool is_flat(Type type) { return type.is_sequence() && type.element().is_scalar(); }

// A sequence of this length, which is no larger than `limit` says.
Estimate sequence(Type type, const Amount& length, Amount limit) {
  return {.number = length, .size = is_flat(type) ? Amount(1) + length : std::move(limit)};
}

}  // namespace

Estimate Estimates::steady(const GhostTerm& term) const {
  if (term.type.is_integer()) return integer(Amount::steady(term));
  Estimate estimate{.steady = term, .size = Amount::steady(terms_.total_size(term))};
  if (term.type.is_sequence()) estimate.number = Amount::steady(terms_.size(term));
  if (is_flat(term.type)) estimate.size = Amount(1) + estimate.number;
  return estimate;
}

// Some part, which changes from pass to pass.
Estimate Estimates::part_of(const Estimate& whole, Type type) const {
  if (type.is_scalar()) return integer(Amount::varying());
  const Amount size = whole.size.term(terms_) ? Amount::varying(Amount(1), whole.size) : whole.size;
  return {.number = size - Amount(1), .size = size};
}

Estimate Estimates::element(const Estimate& sequence, const Variable& index) {
  if (!sequence.steady || std::ranges::count(indexes_, &index) == 0 ||
      sequence.steady->type.element().is_scalar()) {
    return sequence.steady ? part_of(sequence, sequence.steady->type.element()) : Estimate();
  }
  auto found = std::ranges::find_if(element_sizes_, [&](const auto& each) {
    return std::get<0>(each) == &index && std::get<1>(each) == sequence.steady->shown;
  });
  if (found == element_sizes_.end()) {
    found = element_sizes_.emplace(found, &index, sequence.steady->shown,
                                   Amount::element_size(terms_, *sequence.steady, index));
  }
  const Amount& size = std::get<Amount>(*found);
  return {.number = size - Amount(1), .size = size};
}

Estimate Estimates::of(const Variable& variable) {
  if (const auto known = known_.find(&variable); known != known_.end()) return known->second;
  const std::optional<GhostTerm> term = outside_ ? outside_(variable) : std::nullopt;
  return known_[&variable] = term ? steady(*term) : Estimate();
}

void Estimates::set(const Variable& variable, Estimate estimate) {
  known_[&variable] = std::move(estimate);
}

void Estimates::set_within(const Variable& variable, std::optional<Amount> least,
                           std::optional<Amount> most) {
  const Amount amount = Amount::varying(std::move(least), std::move(most));
  set(variable, variable.type.is_integer() ? integer(amount)
                                           : sequence(variable.type, amount, Amount::varying()));
}

void Estimates::note_push(const Variable& vector) {
  set_within(vector, Amount(), of(vector).number + Amount(1));
}

void Estimates::set_index(const Variable& index, const Amount& first, const Amount& end) {
  set(index, integer(Amount::varying(first, end - Amount(1))));
  indexes_.push_back(&index);
}

void Estimates::bind(const ir::Pattern& pattern, const Estimate& subject) {
  if (pattern.whole != nullptr) set(*pattern.whole, subject);
  for (std::uint32_t field = 0; field < pattern.parts.size(); ++field) {
    const ir::Pattern& part = pattern.parts[field];
    bind(part, subject.steady ? steady(terms_.part(*subject.steady, pattern.constructor, field))
                              : part_of(subject, part.type));
  }
}

void Estimates::forget(const Variable& variable) {
  if (variable.type.is_scalar()) set(variable, {});
}

std::optional<GhostTerm> Estimates::term_of(const Estimate& estimate, Type type) const {
  return type.is_integer() ? estimate.number.term(terms_) : estimate.steady;
}

Estimate Estimates::of(const ir::Expr& expr) {
  if (const auto* number = expr.as<ir::Number>()) return integer(Amount(number->value));
  if (const auto* read = expr.as<ir::Read>()) return of(*read->variable);
  if (const auto* operation = expr.as<ir::Operation>()) return of_operation(expr, *operation);
  if (const auto* apply = expr.as<ir::Apply>()) return of_application(expr, *apply);
  if (const auto* build = expr.as<ir::BuildSequence>()) {
    const Amount first = build->first ? of(*build->first).number : Amount();
    return sequence(expr.type, of(*build->count).number + Amount(build->is_closed ? 1 : 0) - first,
                    Amount::varying());
  }
  const auto* choice = expr.as<ir::Conditional>();
  if (choice == nullptr || !expr.type.is_integer()) return {};
  const Amount then = of(*choice->then).number;
  const Amount otherwise = of(*choice->otherwise).number;
  // No integer but the charge for a comparison has one as its origin.
  if (!is_comparison(expr.origin.kind())) return integer(amounts_.either(then, otherwise));
  if (by_elements_ && then.has_element_size()) return integer(then);
  if (by_elements_ && otherwise.has_element_size()) return integer(otherwise);
  return integer(amounts_.extreme(Side::Least, then, otherwise));
}

Estimate Estimates::of_application(const ir::Expr& expr, const ir::Apply& apply) {
  GhostTerms arguments;
  for (const ir::Expr& argument : apply.arguments) {
    std::optional<GhostTerm> term = term_of(of(argument), argument.type);
    if (!term) return {};
    arguments.push_back(std::move(*term));
  }
  return steady(GhostTermBuilder::apply({.instance = apply.callee.instance}, expr.type, arguments));
}

Estimate Estimates::of_element(const ir::Expr& expr, const Estimate& sequence,
                               const Estimate& index) {
  const std::optional<GhostTerm> position = index.number.term(terms_);
  if (sequence.steady && position) {
    return steady(GhostTermBuilder::element(*sequence.steady, *position));
  }
  const auto* read = expr.as<ir::Operation>()->operands.back().as<ir::Read>();
  return read != nullptr && sequence.steady ? element(sequence, *read->variable)
                                            : part_of(sequence, expr.type);
}

Estimate Estimates::of_operation(const ir::Expr& expr, const ir::Operation& operation) {
  using enum ir::Op;
  const ir::Op op = operation.op;
  if (is_one_of(op, Text, Sequence)) {
    const Amount length(op == Text ? std::ssize(operation.text) : std::ssize(operation.operands));
    return sequence(expr.type, length, Amount::varying());
  }
  std::vector<Estimate> operands;
  operands.reserve(operation.operands.size());
  for (const ir::Expr& operand : operation.operands) operands.push_back(of(operand));
  if (operands.empty()) return {};
  const Estimate& first = operands.front();
  const Amount& left = first.number;
  const Amount& right = operands.back().number;
  const auto slice = [&](const Amount& length) {
    return sequence(expr.type, length, part_of(first, expr.type).size);
  };

  if (is_one_of(op, Borrow, Lend, Clone, Convert)) return first;
  if (op == Add) return integer(left + right);
  if (op == Subtract) return integer(left - right);
  if (op == Multiply) return integer(amounts_.product(left, right));
  if (op == Divide) return integer(amounts_.quotient(left, right));
  if (op == Remainder) return integer(Amount::varying(Amount(), right - Amount(1)));
  if (op == BitLength) return integer(amounts_.bit_length(left));
  if (op == Length) return integer(left);
  if (op == Size) return integer(first.size);
  if (op == Element) return of_element(expr, first, operands.back());
  if (op == Take) return slice(right);
  if (op == Drop) return slice(left - right);
  if (op == Slice) return slice(right - operands[1].number);
  if (op == Repeat) {
    return sequence(expr.type, right, Amount(1) + amounts_.product(right, first.size));
  }
  if (op != Project) return {};
  return first.steady ? steady(terms_.part(*first.steady, operation.constructor, operation.field))
                      : part_of(first, expr.type);
}

}  // namespace b17::lower
