#include "emit/layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "b17/errors.hpp"
#include "emit/text.hpp"

namespace b17::backend_rust {
namespace {

constexpr std::size_t kWidestComparableTuple = 12;

// The capitalised names that generated code relies on.
std::set<std::string> reserved_type_names() {
  return {"Clone",  "Copy",      "Debug", "DeepBox", "Eq",     "None",
          "Option", "PartialEq", "Self",  "Some",    "String", "Vec"};
}

std::string claim_name(std::string_view wanted, std::set<std::string>& taken) {
  std::string name = camel_case(wanted);
  while (!taken.insert(name).second) name += '_';
  return name;
}

}  // namespace

std::vector<std::string> Enum::held_parameters() const {
  std::vector<std::string> held;
  std::ranges::remove_copy(parameters, std::back_inserter(held), std::string());
  return held;
}

Layout::Layout(const Module& module) : type_names_(reserved_type_names()) {
  for (const Item& item : module.items()) {
    if (item.kind != Kind::Data) continue;
    Enum& declaration = enums_[&item.data];
    declaration.data = &item.data;
    declaration.is_option = item.origin == Origin::Core && item.name == "option";
    declaration.name = declaration.is_option ? "Option" : claim_name(item.name, type_names_);
    declaration.parameters.resize(item.data.parameters.size());
    std::set<std::string> variants = {"Self"};
    for (const DataConstructor& constructor : item.data.constructors) {
      declaration.variants.push_back(claim_name(constructor.name, variants));
    }
  }
  for (const Item& item : module.items()) {
    if (item.kind != Kind::Data) continue;
    Enum& declaration = enums_.at(&item.data);
    study(declaration);
    if (declaration.is_runtime && !declaration.is_option) declared_.push_back(&declaration);
  }
}

void Layout::study(Enum& declaration) {
  if (!studied_.insert(declaration.data).second) return;
  for (const DataConstructor& constructor : declaration.data->constructors) {
    for (const DataField& field : constructor.fields) study_field(declaration, field.type);
  }
  std::set<std::string> taken = type_names_;
  for (std::string& parameter : declaration.parameters) {
    if (!parameter.empty()) parameter = claim_name(parameter, taken);
  }
}

void Layout::study_field(Enum& declaration, Type type) {
  switch (type.kind()) {
    case TypeKind::Bool:
    case TypeKind::I64:
      return;
    case TypeKind::Parameter:
      declaration.parameters[type.parameter_index()] =
          declaration.data->parameters[type.parameter_index()];
      return;
    case TypeKind::Vec:
      declaration.is_copy = false;
      break;
    case TypeKind::Tuple:
      declaration.is_comparable &= type.arguments().size() <= kWidestComparableTuple;
      break;
    case TypeKind::Data: {
      // A type mentions itself only with its own parameters, so that holds nothing new.
      if (&type.data() == declaration.data) {
        declaration.is_copy = false;
        return;
      }
      Enum& inner = enums_.at(&type.data());
      study(inner);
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

bool Layout::holds_outside_vectors(Type type, const DataType& data) const {
  if (type.kind() == TypeKind::Vec) return false;
  if (type.kind() == TypeKind::Data && &type.data() == &data) return true;
  return std::ranges::any_of(held_parts(type),
                             [&](Type part) { return holds_outside_vectors(part, data); });
}

bool Layout::is_boxed(const DataType& owner, const DataField& field) const {
  return holds_outside_vectors(field.type, owner);
}

bool Layout::has_boxes() const {
  for (const Enum* declaration : declared_) {
    for (const DataConstructor& constructor : declaration->data->constructors) {
      for (const DataField& field : constructor.fields) {
        if (is_boxed(*declaration->data, field)) return true;
      }
    }
  }
  return false;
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
    case TypeKind::Vec:
      return "Vec" + angled(arguments);
    case TypeKind::Slice:
      return fmt::format("&[{}]", arguments.front());
    case TypeKind::Tuple:
      return grouped(arguments);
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
  if (declaration.is_option) return declaration.variants[index] + std::string(arguments);
  return fmt::format("{}{}::{}", declaration.name, arguments, declaration.variants[index]);
}

void Layout::add_tuple_sizes(Type type, std::set<std::size_t>& sizes) const {
  if (type.kind() == TypeKind::Tuple) sizes.insert(type.arguments().size());
  for (const Type part : held_parts(type)) add_tuple_sizes(part, sizes);
}

}  // namespace b17::backend_rust
