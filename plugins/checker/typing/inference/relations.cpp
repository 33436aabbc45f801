// What it says about unknowns that one type must serve as another, or that two must meet.
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "typing/inference/unknowns.hpp"

namespace b17::checker {
namespace {

bool is_ghostly(Relation relation) {
  return is_one_of(relation, Relation::Subtype, Relation::Shape);
}

}  // namespace

void Unknowns::relate(Type given, Type wanted, Relation relation) {
  relate_at(given, wanted, relation, 0);
}

void Unknowns::relate_at(Type given, Type wanted, Relation relation, std::size_t depth) {
  given = find(given);
  wanted = find(wanted);
  if (given == wanted || (is_closed(given) && is_closed(wanted)) || !spend(depth)) return;
  if (is_invalid(given) || is_invalid(wanted)) {
    // What rests on a reported mistake is blamed no further.
    const Type other = is_invalid(given) ? wanted : given;
    if (is_shapeless(other) || is_loose(other)) return bind(other, context_.rules.invalid());
    if (!related_.emplace(given.node(), wanted.node(), relation).second) return;
    for (const Type part : other.arguments()) {
      relate_at(part, context_.rules.invalid(), relation, depth + 1);
    }
  } else if (is_shapeless(given) || is_shapeless(wanted)) {
    relate_shapeless(given, wanted, relation, depth);
  } else if (is_integer(given) && is_integer(wanted)) {
    relate_integers(given, wanted, relation);
  } else if (!is_open(given) && !is_open(wanted)) {
    relate_parts(given, wanted, relation, depth);
  }
}

void Unknowns::relate_shapeless(Type given, Type wanted, Relation relation, std::size_t depth) {
  const auto [unknown, other] =
      is_shapeless(wanted) ? std::pair(wanted, given) : std::pair(given, wanted);
  if (relation != Relation::Same && is_shapeless(other)) {
    // They may be two integers of different widths, so this waits for the first to get a shape.
    const auto resume = [=, this, done = std::make_shared<bool>()] {
      if (!std::exchange(*done, true)) relate(given, wanted, relation);
    };
    when_shaped(given, resume);
    return when_shaped(wanted, resume);
  }
  if (relation == Relation::Same && is_loose(other)) {
    make_integer(unknown);
    return relate_at(given, wanted, relation, depth);
  }
  if (relation == Relation::Same || (relation == Relation::Widens && !is_integer(other))) {
    return bind(unknown, other);
  }
  adopt(unknown, other);
  if (!is_shapeless(unknown)) relate_at(given, wanted, relation, depth);
}

void Unknowns::shape_like(Type type, Type model) {
  if (is_shapeless(type)) adopt(find(type), find(model));
}

void Unknowns::adopt(Type unknown, Type model) {
  if (is_integer(model)) return make_integer(unknown);
  const Unknown& own = state(unknown);
  if (model.arguments().empty()) return bind(unknown, model);
  // A vector has no subtypes, and a copy of a large type would not share its parts.
  const bool is_large = is_closed(model) && context_.facts.is_large(model);
  if (is_large || (model.kind() == TypeKind::Vec && own.mode == Mode::Ghost)) {
    return bind(unknown, model);
  }
  if (std::unordered_set<Type> seen; occurs(unknown, model, seen, 0)) return;
  Type::Node node = *model.node();
  if (model.is_sequence()) node.kind = own.concrete ? TypeKind::Vec : TypeKind::Seq;
  for (std::size_t i = 0; i < node.arguments.size(); ++i) {
    const bool in_vector = context_.facts.placement_of(Type(&node), i, {}).in_vector;
    node.arguments[i] = fresh(own.mode, own.concrete || in_vector);
  }
  bind(unknown, build(std::move(node)));
}

void Unknowns::relate_integers(Type given, Type wanted, Relation relation) {
  const bool ghostly = is_ghostly(relation);
  // Ghost code has no say in the integers of runtime code.
  const auto is_free = [&](Type type) {
    return is_loose(type) && (!ghostly || state(type).mode == Mode::Ghost);
  };
  if (is_free(given)) {
    if (!ghostly || can_absorb(given, wanted)) return absorb(given, wanted, true);
    prefer(given, wanted, Mode::Ghost);
  }
  if (relation == Relation::Same) {
    if (is_free(wanted)) return absorb(wanted, given, true);
    return is_open(given) ? bind(given, wanted) : bind(wanted, given);
  }
  if (relation == Relation::Shape) {
    prefer(wanted, given, Mode::Ghost);
    if (is_open(given) && !state(given).has_lower && !state(given).roomy) {
      prefer(given, wanted, Mode::Ghost);
    }
    return;
  }
  const Mode mode = ghostly ? Mode::Ghost : Mode::Runtime;
  widenings_.push_back({given, wanted, wanted, mode});
  if (is_open(given) && state(given).mode == mode) state(given).has_upper = true;
  if (is_open(wanted) && state(wanted).mode == mode) state(wanted).has_lower = true;
}

// An integer that must be sized can't be one with another that may be `int`.
bool Unknowns::can_absorb(Type loose, Type other) {
  if (!state(loose).sized && !state(loose).concrete) return true;
  return is_open(other) ? state(other).concrete || state(other).sized : other.is_sized_integer();
}

void Unknowns::absorb(Type loose, Type other, bool stores) {
  if (stores && state(loose).literal && is_open(other)) {
    Unknown& target = state(other);
    const bool is_first_value = target.named && !target.has_lower;
    if (is_first_value && target.mode == state(loose).mode) target.roomy = true;
  }
  bind(loose, other);
}

void Unknowns::relate_parts(Type given, Type wanted, Relation relation, std::size_t depth) {
  const bool sequences = given.is_sequence() && wanted.is_sequence();
  if (!sequences && !same_form(given, wanted)) return;
  if (!related_.emplace(given.node(), wanted.node(), relation).second) return;
  if (relation == Relation::Widens) relation = Relation::Same;
  if (relation == Relation::Subtype && wanted.kind() == TypeKind::Vec) relation = Relation::Shape;
  for (std::size_t i = 0; i < given.arguments().size(); ++i) {
    relate_at(given.arguments()[i], wanted.arguments()[i], relation, depth + 1);
  }
}

Type Unknowns::wider(Type left, Type right, Mode mode) {
  make_integer(left);
  make_integer(right);
  left = find(left);
  right = find(right);
  if (left == right) return left;
  for (const auto& [one, other] : {std::pair(right, left), std::pair(left, right)}) {
    if (!is_loose(one) || state(one).mode != mode) continue;
    absorb(one, other, false);
    return other;
  }
  if (!is_open(left) && !is_open(right)) {
    if (holds_all(left, right)) return left;
    return holds_all(right, left) ? right : context_.rules.invalid();
  }
  const Type result = fresh(mode);
  state(result).integer = state(result).has_lower = true;
  widenings_.push_back({left, right, result, mode});
  return result;
}

Type Unknowns::join(Type left, Type right, std::size_t depth) {
  if (!spend(depth)) return context_.rules.invalid();
  if (is_shapeless(left) != is_shapeless(right)) {
    is_shapeless(left) ? shape_like(left, right) : shape_like(right, left);
  }
  left = find(left);
  right = find(right);
  if (left == right) return left;
  if (is_closed(left) && is_closed(right)) {
    const Type joined = context_.rules.join(left, right, Mode::Ghost);
    return joined ? joined : context_.rules.invalid();
  }
  if (!is_open(left) && !is_open(right)) return join_parts(left, right, depth);
  if (is_shapeless(left) != is_shapeless(right) || is_integer(left) != is_integer(right)) {
    return context_.rules.invalid();
  }
  const Type joined = fresh(Mode::Ghost);
  relate_at(left, joined, Relation::Subtype, depth);
  relate_at(right, joined, Relation::Subtype, depth);
  return joined;
}

Type Unknowns::join_parts(Type left, Type right, std::size_t depth) {
  const bool sequences = left.is_sequence() && right.is_sequence();
  if (!sequences && !same_form(left, right)) return context_.rules.invalid();
  if (left.kind() == TypeKind::Vec && right.kind() == TypeKind::Vec) {
    relate_at(left, right, Relation::Shape, depth);
    relate_at(right, left, Relation::Shape, depth);
    if (find(left.element()) == find(right.element())) return left;
  }
  Type::Node node = *left.node();
  if (sequences) node.kind = TypeKind::Seq;
  for (std::size_t i = 0; i < node.arguments.size(); ++i) {
    node.arguments[i] = join(left.arguments()[i], right.arguments()[i], depth + 1);
  }
  return build(std::move(node));
}

}  // namespace b17::checker
