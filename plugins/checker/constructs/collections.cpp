// Sequences, multisets, sets and maps.
#include <fmt/core.h>

#include <vector>

#include "b17/errors.hpp"
#include "b17/views.hpp"
#include "constructs/expressions.hpp"
#include "types/written_types.hpp"

namespace b17::checker {

Type Expressions::collection_form(Term term, Expected expected) {
  switch (term.kind()) {
    case Kind::VecNew:
      return rules_.make(TypeKind::Vec, {rules_.open()});
    case Kind::SeqLit:
    case Kind::IsetLit:
    case Kind::MapLit:
      return collection_literal(term, expected);
    case Kind::SeqBuild:
      return seq_build(term, expected);
    case Kind::Len:
      element_of(term[1]);
      settle(term[1], rules_.open());
      return rules_.integer(mode_);
    case Kind::Last:
      return element_of(term[1]);
    case Kind::Idx:
    case Kind::Take:
    case Kind::Drop: {
      const Type element = element_of(term[1]);
      expect_integer(term[2]);
      return term.kind() == Kind::Idx ? element : rules_.make(TypeKind::Seq, {element});
    }
    case Kind::Concat: {
      const Type left = rules_.make(TypeKind::Seq, {element_of(term[1])});
      return meet(term, left, rules_.make(TypeKind::Seq, {element_of(term[2])}));
    }
    case Kind::Multiset:
      return rules_.make(TypeKind::Multiset, {element_of(term[1])});
    case Kind::Contains:
    case Kind::Occurrences:
      return search(term);
    case Kind::Msum:
    case Kind::Union:
    case Kind::Diff:
    case Kind::Inter:
      return combination(term);
    case Kind::Update:
      return update(term, expected);
    case Kind::Lookup: {
      const Type map = operand(term[1], infer(term[1], nothing()), {TypeKind::Map}, "a map");
      key_into(map, term[2]);
      return part_of({map}, TypeKind::Map, 1).type;
    }
    default:
      throw Fault(fmt::format("{} is no expression", node_id(term)));
  }
}

Type Expressions::element_of(Term sequence) {
  const Type type = operand(sequence, infer(sequence, nothing()),
                            {TypeKind::Vec, TypeKind::Slice, TypeKind::Seq}, "a sequence");
  return is_invalid(type) ? type : type.element();
}

// The type that a value has once it is part of another.
Type Expressions::as_part(Term term, Type type) {
  if (in_subset_zero(term)) return is_flat_element(context_, term, type) ? type : rules_.invalid();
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
  const auto column = [&](std::size_t index) {
    std::vector<Term> terms;
    for (const Term entry : term.operands()) {
      terms.push_back(entry.kind() == Kind::MapEntry ? entry[index] : entry);
    }
    return terms;
  };
  if (term.kind() == Kind::SeqLit) {
    return rules_.make(TypeKind::Seq,
                       {entries(term, column(0), part_of(expected, TypeKind::Seq), true)});
  }
  const TypeKind kind = term.kind() == Kind::IsetLit ? TypeKind::Iset : TypeKind::Map;
  std::vector<Type> arguments = {entries(term, column(0), part_of(expected, kind), false)};
  if (kind == TypeKind::Map) {
    arguments.push_back(entries(term, column(1), part_of(expected, kind, 1), false));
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
  if (in_subset_zero(term)) element = nothing();

  const Scope::Block block(scope_, build.function);
  scope_.declare(build.binder, rules_.integer(mode_), Variable::Role::Binder, mode_,
                 build.binder.parent());
  const Type type = infer(build.body, element);
  return rules_.make(kind, {as_part(build.body, type)});
}

Type Expressions::search(Term term) {
  const bool counts = term.kind() == Kind::Occurrences;
  Type collection = infer(term[1], nothing());
  if (!collection.is_sequence()) {
    collection = counts ? operand(term[1], collection, {}, "a sequence")
                        : operand(term[1], collection, {TypeKind::Iset, TypeKind::Map},
                                  "a sequence, a set or a map");
  }
  if (collection.is_sequence()) {
    const Type element = collection.element();
    const Type sought = infer(term[2], is_scalar(element) ? nothing() : Expected{element, false});
    const Type joined = rules_.close(meet(term, element, sought), mode_);
    if (is_invalid(joined)) return joined;
    settle(term[1], rules_.make(TypeKind::Seq, {joined}));
    settle(term[2], joined);
  } else {
    settle(term[1], key_into(collection, term[2]));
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
  const bool sums = term.kind() == Kind::Msum;
  const auto [left, right] =
      sums ? Pair{infer(term[1], nothing()), infer(term[2], nothing())} : infer_pair(term);
  const auto checked = [&](Term side, Type type) {
    if (sums) return operand(side, type, {TypeKind::Multiset}, "a multiset");
    if (term.kind() != Kind::Union) return operand(side, type, {TypeKind::Iset}, "a set");
    return operand(side, type, {TypeKind::Iset, TypeKind::Map}, "a set or a map");
  };
  // Two wrong operands mean that the operation is the wrong one, which is one mistake.
  if (is_invalid(checked(term[1], left))) return rules_.invalid();
  return meet(term, left, checked(term[2], right));
}

Type Expressions::update(Term term, Expected expected) {
  const Type map = operand(term[1], infer(term[1], expected), {TypeKind::Map}, "a map");
  const Type key = conform(term[2], part_of({map}, TypeKind::Map, 0));
  const Type value = conform(term[3], part_of({map}, TypeKind::Map, 1));
  return rules_.fill(map, rules_.make(TypeKind::Map, {key, value}));
}

}  // namespace b17::checker
