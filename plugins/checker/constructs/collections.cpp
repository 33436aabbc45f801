// Sequences, multisets, sets and maps.
#include <fmt/core.h>

#include <vector>

#include "b17/views.hpp"
#include "constructs/expressions.hpp"
#include "types/written_types.hpp"

namespace b17::checker {

Type Expressions::length(Term term) {
  const Term sequence = view::Unary(term).operand;
  element_of(sequence);
  settle(sequence, rules_.open());
  return rules_.integer(mode_);
}

// The element type of a form that takes a sequence and a position in it.
Type Expressions::indexed_element(Term term) {
  const auto [sequence, position] = view::Binary(term);
  const Type element = element_of(sequence);
  expect_integer(position);
  return element;
}

Type Expressions::concatenation(Term term) {
  const auto [left, right] = view::Binary(term);
  const Type first = rules_.make(TypeKind::Seq, {element_of(left)});
  return meet(term, first, rules_.make(TypeKind::Seq, {element_of(right)}));
}

Type Expressions::lookup(Term term) {
  const auto [map, key] = view::Binary(term);
  const Type type = operand(map, infer(map, nothing()), {TypeKind::Map}, "a map");
  key_into(type, key);
  return part_of({type}, TypeKind::Map, 1).type;
}

Type Expressions::element_of(Term sequence) {
  const Type type = operand(sequence, infer(sequence, nothing()),
                            {TypeKind::Vec, TypeKind::Slice, TypeKind::Seq}, "a sequence");
  return is_invalid(type) ? type : type.element();
}

// The type that a value has once it is part of another.
Type Expressions::as_part(Term term, Type type) {
  if (!may_use(term, Feature::Nesting))
    return is_flat_element(context_, term, type) ? type : rules_.invalid();
  if (type.kind() != TypeKind::Slice) return type;
  if (mode_ == Mode::Ghost) return rules_.make(TypeKind::Seq, type.arguments());
  context_.reporter.error(term, kMisplacedSlice,
                          fmt::format("the slice {} can't be part of another value", quoted(term)),
                          "copy it into a vector with `seq-build`");
  return rules_.invalid();
}

Type Expressions::entries(Term literal, const std::vector<Term>& terms, Expected expected,
                          bool widens) {
  Type joined = expected.type;
  for (const Term entry : terms) {
    const Type type = widens ? infer(entry, expected) : conform(entry, expected);
    // One entry that nests is enough to say so.
    if (!is_invalid(joined)) joined = meet(literal, joined, as_part(entry, type));
  }
  return joined;
}

Type Expressions::collection_literal(Term term, Expected expected) {
  // The keys or the values of a map, and the entries of any other literal.
  const auto column = [&](Term view::MapEntry::* part) {
    std::vector<Term> terms;
    for (const Term entry : term.operands()) {
      terms.push_back(entry.kind() == Kind::MapEntry ? view::MapEntry(entry).*part : entry);
    }
    return terms;
  };
  if (term.kind() == Kind::SeqLit) {
    return rules_.make(TypeKind::Seq, {entries(term, column(&view::MapEntry::key),
                                               part_of(expected, TypeKind::Seq), true)});
  }
  const TypeKind kind = term.kind() == Kind::IsetLit ? TypeKind::Iset : TypeKind::Map;
  std::vector<Type> arguments = {
      entries(term, column(&view::MapEntry::key), part_of(expected, kind), false)};
  if (kind == TypeKind::Map) {
    arguments.push_back(
        entries(term, column(&view::MapEntry::value), part_of(expected, kind, 1), false));
  }
  const Type type = rules_.make(kind, arguments);
  const bool defaults =
      term.operands().empty() && expected.type.kind() != kind && !may_stay_open(term);
  return defaults ? rules_.close(type, mode_) : type;
}

Type Expressions::seq_build(Term term, Expected expected) {
  const view::SeqBuild build(term);
  expect_integer(build.count);
  const TypeKind kind = mode_ == Mode::Ghost ? TypeKind::Seq : TypeKind::Vec;
  Expected element = part_of(expected, kind);
  // In ghost code a vector is expected only by a comparison, which needs no more than a join.
  if (expected.type.is_sequence() && expected.type.kind() != kind) {
    element = {expected.type.element(), false};
  }
  if (!may_use(term, Feature::Nesting)) element = nothing();

  const Scope::Block block(scope_, build.function);
  scope_.declare(build.binder, rules_.integer(mode_), Variable::Role::Binder, mode_,
                 build.binder.parent());
  const Type type = infer(build.body, element);
  return rules_.make(kind, {as_part(build.body, type)});
}

Type Expressions::search(Term term) {
  const auto [whole, member] = view::Binary(term);
  const bool counts = term.kind() == Kind::Occurrences;
  Type collection = infer(whole, nothing());
  if (!collection.is_sequence()) {
    collection = counts ? operand(whole, collection, {}, "a sequence")
                        : operand(whole, collection, {TypeKind::Iset, TypeKind::Map},
                                  "a sequence, a set or a map");
  }
  if (collection.is_sequence()) {
    const Type element = collection.element();
    const Type sought = infer(member, is_scalar(element) ? nothing() : Expected{element, false});
    const Type joined = rules_.close(meet(term, element, sought), mode_);
    if (is_invalid(joined)) return joined;
    settle(whole, rules_.make(TypeKind::Seq, {joined}));
    settle(member, joined);
  } else {
    settle(whole, key_into(collection, member));
  }
  return counts ? rules_.integer(mode_) : rules_.boolean();
}

// Checks a set's member or a map's key, and gives the collection's type with that part final.
Type Expressions::key_into(Type collection, Term key) {
  const Expected wanted = part_of({collection}, collection.kind());
  const Type given = conform(key, wanted);
  if (is_invalid(collection)) return collection;
  std::vector<Type> arguments = collection.arguments();
  arguments.front() = rules_.close(rules_.fill(wanted.type, given), mode_);
  settle(key, arguments.front());
  return rules_.rebuild(collection, arguments);
}

Type Expressions::combination(Term term) {
  const view::Binary sides(term);
  const bool sums = term.kind() == Kind::Msum;
  const auto [left, right] =
      sums ? Pair{infer(sides.left, nothing()), infer(sides.right, nothing())} : infer_pair(term);
  const auto checked = [&](Term side, Type type) {
    if (sums) return operand(side, type, {TypeKind::Multiset}, "a multiset");
    if (term.kind() != Kind::Union) return operand(side, type, {TypeKind::Iset}, "a set");
    return operand(side, type, {TypeKind::Iset, TypeKind::Map}, "a set or a map");
  };
  // Two wrong operands mean that the operation is the wrong one, which is one mistake.
  if (is_invalid(checked(sides.left, left))) return rules_.invalid();
  return meet(term, left, checked(sides.right, right));
}

Type Expressions::update(Term term, Expected expected) {
  const view::Update parts(term);
  const Type map = operand(parts.map, infer(parts.map, expected), {TypeKind::Map}, "a map");
  const Type key = conform(parts.key, part_of({map}, TypeKind::Map, 0));
  const Type value = conform(parts.value, part_of({map}, TypeKind::Map, 1));
  return rules_.fill(map, rules_.make(TypeKind::Map, {key, value}));
}

}  // namespace b17::checker
