#include "types/type_parameters.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "b17/views.hpp"

namespace b17::checker {
namespace {

Bounds read_bounds(Context& context, Terms words) {
  NameList known;
  for (const auto& [name, bound] : kBoundNames) known.push_back(name);
  for (const Term word : words) {
    if (std::ranges::count(known, word.text()) != 0) continue;
    context.reporter.unknown_name(word, kBadName, fmt::format("there is no bound {}", quoted(word)),
                                  "the bounds are `Copy`, `Clone`, `Eq`, `Ord` and `Hash`",
                                  [&] { return known; });
  }
  const auto has = [&](std::string_view name) {
    return std::ranges::count(words, name, &Term::text) != 0;
  };
  const bool copies = has("Copy");
  const bool orders = has("Ord");
  // A set can't be added to, so one bound that it has stands in for each that it lacks.
  std::vector<Bound> bounds;
  if (copies) bounds.push_back(Bound::Copy);
  if (copies || has("Clone")) bounds.push_back(Bound::Clone);
  if (orders || has("Eq")) bounds.push_back(Bound::Eq);
  if (orders) bounds.push_back(Bound::Ord);
  if (has("Hash")) bounds.push_back(Bound::Hash);
  if (bounds.empty()) return {};
  bounds.resize(kBoundNames.size(), bounds.front());
  return {bounds[0], bounds[1], bounds[2], bounds[3], bounds[4]};
}

}  // namespace

Terms type_parameters_of(Term declaration) {
  if (declaration.kind() == Kind::Data) return view::Data(declaration).parameters;
  const Term generics = declaration.find(Kind::Generics);
  return generics ? generics.operands() : Terms();
}

void declare_type_parameters(Context& context, Item& item) {
  DataType& data = item.data;
  data.name = item.name;
  data.is_extern = item.is_extern && item.kind == Kind::Data;
  data.declaration = item.declaration;
  const Terms parameters = type_parameters_of(item.declaration);
  for (const Term parameter : parameters) {
    const view::TypeParameter parts(parameter);
    data.parameters.push_back(parts.name.text());
    if (may_use(parameter, Feature::Generics))
      data.bounds.push_back(read_bounds(context, parts.bounds));
  }

  DataFacts& facts = context.facts.add(item);
  std::uint32_t index = 0;
  for (const Term parameter : parameters) {
    const Term name = view::TypeParameter(parameter).name;
    const bool repeated = !facts.parameter_indices.emplace(name.text(), index++).second;
    if (!repeated && !is_forbidden_parameter(name, data)) continue;
    context.reporter.error(name, kBadName,
                           fmt::format("{} already names {}", quoted(name),
                                       repeated ? "a type parameter" : "a data type"),
                           "give this type parameter another name");
  }
}

bool is_forbidden_parameter(Term name, const DataType& owner) {
  return name.text() == "option" || (owner.declaration.kind() == Kind::Data &&
                                     name.text() == view::Item(owner.declaration).name.text());
}

bool passes_own_parameters(Type type, const DataType& owner) {
  if (type.arguments().size() != owner.parameters.size()) return false;
  for (std::size_t i = 0; i < type.arguments().size(); ++i) {
    const Type argument = type.arguments()[i];
    if (argument.kind() != TypeKind::Parameter) return false;
    if (owner.parameters[argument.parameter_index()] != owner.parameters[i]) return false;
  }
  return true;
}

}  // namespace b17::checker
