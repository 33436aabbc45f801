#include "types/type_facts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "b17/kit/spelling.hpp"

namespace b17::checker {
namespace {

constexpr std::size_t kLargestPrinted = 100;
constexpr Traits kHandle{.moving = true,
                         .exact = false,
                         .bindable = false,
                         .clones = false,
                         .equates = false,
                         .orders = false,
                         .hashes = false,
                         .has_handle = true};

void add_bounds(Traits& whole, const Traits& part) {
  whole.clones = whole.clones && part.clones;
  whole.equates = whole.equates && part.equates;
  whole.orders = whole.orders && part.orders;
  whole.hashes = whole.hashes && part.hashes;
  whole.has_handle = whole.has_handle || part.has_handle;
}

void add_traits(Traits& whole, const Traits& part, const Placement& placement) {
  // A ghost type in a vector has an error of its own, and shouldn't cause more.
  whole.runtime = whole.runtime && (part.runtime || placement.in_vector);
  whole.moving = whole.moving || part.moving;
  whole.exact = whole.exact && part.exact;
  // No guard can limit the members of a set, so they must be exact.
  whole.bindable = whole.bindable && (placement.in_unordered ? part.exact : part.bindable);
  add_bounds(whole, part);
}

Traits traits_of_parameter(Type parameter) {
  // Only B17-2 has bounds, and only there does any code see a type parameter.
  if (parameter.data().bounds.empty()) return {};
  const Bounds bounds = parameter.data().bounds[parameter.parameter_index()];
  return {.moving = !bounds.contains(Bound::Copy),
          .exact = false,
          .clones = bounds.contains(Bound::Clone) || bounds.contains(Bound::Copy),
          .equates = bounds.contains(Bound::Eq) || bounds.contains(Bound::Ord),
          .orders = bounds.contains(Bound::Ord),
          .hashes = bounds.contains(Bound::Hash)};
}

Placement either(const Placement& left, const Placement& right) {
  return {.held = left.held || right.held,
          .in_vector = left.in_vector || right.in_vector,
          .in_seq = left.in_seq || right.in_seq,
          .in_unordered = left.in_unordered || right.in_unordered};
}

}  // namespace

DataFacts& TypeFacts::add(const Item& data) {
  DataFacts& facts = data_[&data.data];
  facts.item = &data;
  facts.group = &data.data;
  facts.demands.resize(data.data.parameters.size());
  facts.parameters.resize(data.data.parameters.size());
  return facts;
}

void TypeFacts::summarize(const std::vector<const DataType*>& group) {
  DataFacts shared{.group = group.front()};
  if (shared.group->is_extern) shared.traits = kHandle;
  for (const DataType* member : group) {
    of(*member).group = shared.group;
    shared.parameters.resize(std::max(shared.parameters.size(), member->parameters.size()));
  }
  // A self-mention reads the summary so far. It keeps the parameters in order, so a few rounds do.
  std::vector<Placement> before;
  do {
    before = shared.parameters;
    for (const DataType* member : group) {
      for (const DataConstructor& constructor : member->constructors) {
        for (const DataField& field : constructor.fields) {
          note_field(shared, field.type, {.held = true});
        }
      }
    }
    for (const DataType* member : group) {
      of(*member).traits = shared.traits;
      of(*member).parameters = shared.parameters;
    }
  } while (before != shared.parameters);
}

void TypeFacts::note_field(DataFacts& facts, Type type, Placement placement) const {
  if (type.kind() == TypeKind::Parameter) {
    Placement& parameter = facts.parameters[type.parameter_index()];
    parameter = either(parameter, placement);
    return;
  }
  if (type.kind() == TypeKind::Data && of(type.data()).group == facts.group) {
    facts.traits.moving = true;
    facts.traits.exact = facts.traits.exact && !placement.in_seq;
    facts.traits.bindable = facts.traits.bindable && !placement.in_seq && !placement.in_vector;
  } else if (placement.held) {
    add_traits(facts.traits, own_traits(type), placement);
  }
  for (std::size_t i = 0; i < type.arguments().size(); ++i) {
    note_field(facts, type.arguments()[i], placement_of(type, i, placement));
  }
}

Placement TypeFacts::placement_of(Type type, std::size_t index, Placement outer) const {
  switch (type.kind()) {
    case TypeKind::Vec:
    case TypeKind::Slice:
      return either(outer, {.in_vector = true});
    case TypeKind::Seq:
      return either(outer, {.in_seq = true});
    case TypeKind::Multiset:
    case TypeKind::Iset:
    case TypeKind::Map:
      return either(outer, {.in_unordered = true});
    case TypeKind::Data: {
      const Placement inner = of(type.data()).parameters[index];
      Placement placement = either(outer, inner);
      placement.held = outer.held && inner.held;
      placement.in_vector = inner.in_vector || (outer.in_vector && inner.held);
      return placement;
    }
    case TypeKind::Bool:
    case TypeKind::I64:
    case TypeKind::Sized:
    case TypeKind::Int:
    case TypeKind::Tuple:
    case TypeKind::Parameter:
    case TypeKind::Open:
    case TypeKind::Invalid:
      break;
  }
  return outer;
}

// Leaves out what the arguments add.
Traits TypeFacts::own_traits(Type type) const {
  switch (type.kind()) {
    case TypeKind::I64:
    case TypeKind::Sized:
    case TypeKind::Slice:
      return {.exact = false};
    case TypeKind::Vec:
      return {.moving = true, .exact = false};
    case TypeKind::Int:
    case TypeKind::Seq:
      return {.runtime = false};
    case TypeKind::Iset:
      return {.runtime = false, .orders = false, .hashes = false};
    case TypeKind::Multiset:
    case TypeKind::Map:
      return {
          .runtime = false, .exact = false, .bindable = false, .orders = false, .hashes = false};
    case TypeKind::Data:
      return of(type.data()).traits;
    case TypeKind::Parameter:
      return traits_of_parameter(type);
    case TypeKind::Bool:
    case TypeKind::Tuple:
    case TypeKind::Open:
    case TypeKind::Invalid:
      break;
  }
  return {};
}

const TypeFacts::Entry& TypeFacts::lookup(Type type) {
  if (const auto known = entries_.find(type); known != entries_.end()) return known->second;
  Entry entry{.traits = own_traits(type), .open = is_open(type)};
  for (std::size_t i = 0; i < type.arguments().size(); ++i) {
    const Entry& part = lookup(type.arguments()[i]);
    const Placement placement = placement_of(type, i, {.held = true});
    // A slice only borrows its elements.
    if (type.kind() == TypeKind::Slice) {
      add_bounds(entry.traits, part.traits);
    } else if (placement.held) {
      add_traits(entry.traits, part.traits, placement);
    }
    entry.depth = std::max(entry.depth, part.depth + 1);
    entry.open = entry.open || part.open;
    entry.size = std::min(entry.size + part.size, kMostParts + 1);
  }
  return entries_.emplace(type, entry).first->second;
}

bool TypeFacts::meets(Type type, Bound bound) {
  const Traits& traits = lookup(type).traits;
  switch (bound) {
    case Bound::Copy:
      return !traits.moving;
    case Bound::Clone:
      return traits.clones;
    case Bound::Eq:
      return traits.equates;
    case Bound::Ord:
      return traits.orders;
    case Bound::Hash:
      break;
  }
  return traits.hashes;
}

bool TypeFacts::is_large(Type type) { return lookup(type).size > kLargestPrinted; }

bool TypeFacts::has_open(Type type) {
  return type.arguments().empty() ? is_open(type) : lookup(type).open;
}

Type TypeFacts::ghost_in_vector(Type type) {
  for (std::size_t i = 0; i < type.arguments().size(); ++i) {
    const Type argument = type.arguments()[i];
    if (placement_of(type, i, {}).in_vector && !is_runtime(argument)) return argument;
  }
  return {};
}

std::string TypeFacts::quoted(Type type) {
  if (!is_large(type)) return fmt::format("`{}`", show(type, spelling_));
  if (type.kind() == TypeKind::Data && spelling_ == Spelling::Infix) {
    return fmt::format("`{}<...>`", type.data().written_name);
  }
  if (type.kind() == TypeKind::Data) return fmt::format("`({} ...)`", type.data().name);
  return type.kind() == TypeKind::Tuple ? "a very large tuple"
                                        : "a collection of a very large type";
}

}  // namespace b17::checker
