#include "emit/layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "b17/errors.hpp"
#include "b17/kit/outside.hpp"
#include "emit/reach.hpp"
#include "emit/text.hpp"

namespace b17::backend_rust {
namespace {

// The capitalised names that generated code relies on.
std::set<std::string> reserved_type_names(bool is_frozen) {
  std::set<std::string> names = {"Clone",  "Copy",      "Debug", "DeepBox", "Eq",     "None",
                                 "Option", "PartialEq", "Self",  "Some",    "String", "Vec"};
  if (!is_frozen) names.insert({"Err", "Ok", "Ord", "PartialOrd", "Result"});
  return names;
}

// `map_insert` for `std.map.insert`, and `IO_DENIED` for `std.io.DENIED`.
std::string flat_name(const Item& item) {
  if (item.name == item.short_name) return std::string(item.name);
  const std::string_view module = item.module.substr(item.module.rfind('.') + 1);
  const std::string name = fmt::format("{}_{}", module, item.short_name);
  return item.is_constant && upper_case(item.short_name) == item.short_name ? upper_case(name)
                                                                            : name;
}

}  // namespace

// A name of the program has no underscore inside it, once it is in camel case.
std::string wide_tuple_name(std::size_t size) { return fmt::format("Tuple_{}", size); }

std::set<const DataType*> data_within(Type type) {
  std::set<const DataType*> found;
  std::unordered_set<Type> seen;
  for (std::vector<Type> pending{type}; !pending.empty();) {
    const Type next = pending.back();
    pending.pop_back();
    if (!seen.insert(next).second) continue;
    pending.insert(pending.end(), next.arguments().begin(), next.arguments().end());
    if (next.kind() != TypeKind::Data || !found.insert(&next.data()).second) continue;
    for (const DataConstructor& constructor : next.data().constructors) {
      for (const DataField& field : constructor.fields) pending.push_back(field.type);
    }
  }
  return found;
}

std::vector<Type> result_types(const Item& item) {
  if (item.is_pure) return {item.result_type};
  std::vector<Type> types;
  types.reserve(item.results.size());
  for (const Variable* result : item.results) types.push_back(result->type);
  return types;
}

std::vector<std::string> Enum::held_parameters() const {
  std::vector<std::string> held;
  std::ranges::remove_copy(parameters, std::back_inserter(held), std::string());
  return held;
}

Layout::Layout(const Module& module)
    : module_(module),
      items_(emitted_items(module)),
      type_names_(reserved_type_names(is_frozen())) {
  // The items that need no qualifier choose their names first, so no `use` can rename them.
  std::vector<const Item*> choosers = items_;
  std::ranges::stable_partition(choosers,
                                [](const Item* item) { return item->name == item->short_name; });
  for (const Item* item : choosers) {
    if (item->kind == Kind::Data) name_data(*item);
  }
  for (const Item* item : choosers) {
    if (item->kind == Kind::Spec || item->is_pure) name_function(*item);
  }
  for (const Item* item : items_) {
    if (item->kind != Kind::Data) continue;
    study(*item);
    const Enum& declaration = of(item->data);
    if (!declaration.is_runtime || declaration.is_standard || item->is_extern) continue;
    declared_.push_back(&declaration);
    for (const DataConstructor& constructor : item->data.constructors) {
      for (const DataField& field : constructor.fields) has_boxes_ |= is_boxed(item->data, field);
    }
  }
  export_types();
}

void Layout::name_data(const Item& item) {
  Enum& declaration = enums_[&item.data] = {.item = &item, .data = &item.data};
  declaration.is_standard = is_built_in(item);
  declaration.is_copy = !item.is_extern;
  declaration.is_struct = !is_frozen() && item.data.constructors.size() == 1;
  declaration.is_exported = is_offered(item);
  declaration.is_sealed = item.is_opaque && declaration.is_struct;
  declaration.name = camel_case(item.short_name);
  if (!declaration.is_standard && type_names_.contains(declaration.name)) {
    declaration.name = camel_case(flat_name(item));
  }
  if (!declaration.is_standard) declaration.name = claim(declaration.name, type_names_);
  declaration.parameters.resize(item.data.parameters.size());
  std::set<std::string> variants = {"Self"};
  for (const DataConstructor& constructor : item.data.constructors) {
    declaration.variants.push_back(claim(camel_case(constructor.name), variants));
    for (const DataField& field : constructor.fields) {
      declaration.holds_handle |= holds_handle(module_, field.type);
    }
  }
}

void Layout::name_function(const Item& item) {
  item_names_[&item] = claim(identifier(flat_name(item)), value_names_);
  if (!item.is_generic()) return;
  std::set<std::string> taken = type_names_;
  for (const std::string_view parameter : item.data.parameters) {
    enums_[&item.data].parameters.push_back(claim(camel_case(parameter), taken));
  }
}

// The members of a group learn from one another, until none has more to learn.
void Layout::study(const Item& item) {
  if (studied_.contains(&item.data)) return;
  const std::vector<const Item*> group = item.recursive ? item.group : std::vector{&item};
  for (const Item* member : group) studied_.insert(&member->data);
  for (bool changed = true; changed;) {
    changed = false;
    for (const Item* member : group) {
      Enum& declaration = enums_.at(&member->data);
      const auto before = std::pair(declaration.parameters, declaration.is_runtime);
      for (const DataConstructor& constructor : member->data.constructors) {
        for (const DataField& field : constructor.fields) study_field(declaration, field.type);
      }
      changed = changed || before != std::pair(declaration.parameters, declaration.is_runtime);
    }
  }
  for (const Item* member : group) {
    if (member->data.parameters.empty()) continue;
    std::set<std::string> taken = type_names_;
    for (std::string& parameter : enums_.at(&member->data).parameters) {
      if (!parameter.empty()) parameter = claim(camel_case(parameter), taken);
    }
  }
}

void Layout::export_types() {
  for (const Item* item : items_) {
    const bool runs = item->kind == Kind::Spec || item->is_pure;
    if (!is_offered(*item) || (!runs && item->kind != Kind::Data)) continue;
    std::vector<Type> types = result_types(*item);
    for (const Variable* parameter : item->parameters) types.push_back(parameter->type);
    for (const DataConstructor& constructor : item->data.constructors) {
      for (const DataField& field : constructor.fields) types.push_back(field.type);
    }
    for (const Type type : types) {
      for (const DataType* data : data_within(type)) enums_.at(data).is_exported = true;
    }
  }
}

void Layout::study_field(Enum& declaration, Type type) {
  switch (type.kind()) {
    case TypeKind::Bool:
    case TypeKind::I64:
    case TypeKind::Sized:
      return;
    case TypeKind::Parameter:
      declaration.parameters[type.parameter_index()] =
          declaration.data->parameters[type.parameter_index()];
      return;
    case TypeKind::Vec:
      declaration.is_copy = false;
      break;
    case TypeKind::Tuple:
      declaration.is_comparable &= !is_frozen() || type.arguments().size() <= kWidestTuple;
      break;
    case TypeKind::Data: {
      const Enum& inner = of(type.data());
      study(*inner.item);
      declaration.is_copy &= !in_one_group(type.data(), *declaration.data);
      declaration.is_runtime &= inner.is_runtime;
      declaration.is_copy &= inner.is_copy;
      declaration.is_comparable &= inner.is_comparable;
      break;
    }
    case TypeKind::Int:
    case TypeKind::Slice:
    case TypeKind::Seq:
    case TypeKind::Multiset:
    case TypeKind::Iset:
    case TypeKind::Map:
    case TypeKind::Open:
    case TypeKind::Invalid:
      declaration.is_runtime = false;
  }
  for (const Type part : held_parts(type)) study_field(declaration, part);
}

std::vector<Type> Layout::held_parts(Type type) const {
  if (type.kind() != TypeKind::Data) return type.arguments();
  std::vector<Type> held;
  for (std::size_t i = 0; i < type.arguments().size(); ++i) {
    if (!of(type.data()).parameters[i].empty()) held.push_back(type.arguments()[i]);
  }
  return held;
}

bool Layout::in_one_group(const DataType& left, const DataType& right) const {
  const auto leader = [&](const DataType& data) {
    const Item* item = of(data).item;
    return item->group.empty() ? item : item->group.front();
  };
  return leader(left) == leader(right);
}

bool Layout::holds_outside_vectors(Type type, const DataType& data) const {
  if (type.kind() == TypeKind::Vec) return false;
  if (type.kind() == TypeKind::Data && in_one_group(type.data(), data)) return true;
  return std::ranges::any_of(held_parts(type),
                             [&](Type part) { return holds_outside_vectors(part, data); });
}

bool Layout::is_boxed(const DataType& owner, const DataField& field) const {
  return holds_outside_vectors(field.type, owner);
}

bool Layout::is_copy(Type type) const {
  if (type.is_scalar() || type.is_sequence()) return type.is_scalar();
  if (type.kind() == TypeKind::Parameter) {
    return type.data().bounds.at(type.parameter_index()).contains(Bound::Copy);
  }
  if (const auto known = copies_.find(type); known != copies_.end()) return known->second;
  const bool copies =
      (type.kind() != TypeKind::Data || of(type.data()).is_copy) &&
      std::ranges::all_of(held_parts(type), [&](Type part) { return is_copy(part); });
  return copies_[type] = copies;
}

bool Layout::holds_sealed(Type type) const {
  return std::ranges::any_of(data_within(type),
                             [&](const DataType* data) { return of(*data).is_sealed; });
}

std::string Layout::tuple(const std::vector<std::string>& parts) const {
  if (is_frozen() || parts.size() <= kWidestTuple) return grouped(parts);
  wide_tuples_.insert(parts.size());
  return wide_tuple_name(parts.size()) + grouped(parts);
}

std::string Layout::tuple_type(const std::vector<std::string>& parts) const {
  if (is_frozen() || parts.size() <= kWidestTuple) return grouped(parts);
  wide_tuples_.insert(parts.size());
  return wide_tuple_name(parts.size()) + angled(parts);
}

std::vector<std::string> Layout::held_arguments(Type instance) const {
  std::vector<std::string> arguments;
  for (const Type part : held_parts(instance)) arguments.push_back(type(part));
  return arguments;
}

std::string Layout::type(Type type) const {
  const std::vector<std::string> arguments = held_arguments(type);
  switch (type.kind()) {
    case TypeKind::Bool:
      return "bool";
    case TypeKind::I64:
      return "i64";
    case TypeKind::Sized:
      return std::string(type.format().name());
    case TypeKind::Vec:
      return "Vec" + angled(arguments);
    case TypeKind::Slice:
      return fmt::format("&[{}]", arguments.front());
    case TypeKind::Tuple:
      return tuple_type(arguments);
    case TypeKind::Parameter:
      return of(type.data()).parameters[type.parameter_index()];
    case TypeKind::Data:
      return of(type.data()).name + angled(arguments);
    case TypeKind::Int:
    case TypeKind::Seq:
    case TypeKind::Multiset:
    case TypeKind::Iset:
    case TypeKind::Map:
    case TypeKind::Open:
    case TypeKind::Invalid:
      break;
  }
  throw Fault(fmt::format("the ghost type {} reached the Rust backend", print(type)));
}

std::string Layout::variant(const DataType& data, std::size_t index,
                            std::string_view arguments) const {
  const Enum& declaration = of(data);
  if (declaration.is_standard) return declaration.variants[index] + std::string(arguments);
  if (declaration.is_struct) return declaration.name + std::string(arguments);
  return fmt::format("{}{}::{}", declaration.name, arguments, declaration.variants[index]);
}

void Layout::add_held_parameters(Type type, std::unordered_set<Type>& found) const {
  if (type.kind() == TypeKind::Parameter) found.insert(type);
  for (const Type part : held_parts(type)) add_held_parameters(part, found);
}

std::set<std::size_t> Layout::tuple_sizes(const std::vector<const Item*>& functions) const {
  std::set<std::size_t> sizes;
  for (const Item* function : functions) {
    for (const Variable* parameter : function->parameters) add_tuple_sizes(parameter->type, sizes);
    for (const Type result : result_types(*function)) add_tuple_sizes(result, sizes);
  }
  for (const Enum* declaration : declared_) {
    for (const DataConstructor& constructor : declaration->data->constructors) {
      for (const DataField& field : constructor.fields) add_tuple_sizes(field.type, sizes);
    }
  }
  return sizes;
}

void Layout::add_tuple_sizes(Type type, std::set<std::size_t>& sizes) const {
  if (type.kind() == TypeKind::Tuple) sizes.insert(type.arguments().size());
  for (const Type part : held_parts(type)) add_tuple_sizes(part, sizes);
}

}  // namespace b17::backend_rust
