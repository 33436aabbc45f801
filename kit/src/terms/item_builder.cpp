#include "b17/kit/item_builder.hpp"

#include <cstddef>
#include <utility>

namespace b17::build {

Node parameter(const Variable& variable) {
  const bool is_slice = variable.type.kind() == TypeKind::Slice;
  Node written =
      is_slice ? unary(Kind::SliceType, type(variable.type.element())) : type(variable.type);
  if (variable.holding == Holding::Lent) {
    written = unary(Kind::RefMutType, std::move(written));
  } else if (is_slice || variable.holding == Holding::Borrowed) {
    written = unary(Kind::RefType, std::move(written));
  }
  return binding(variable.name, std::move(written));
}

Node argument(const Variable& parameter) {
  const Node name = variable(parameter.name);
  return parameter.holding == Holding::Lent ? unary(Kind::Lend, name) : name;
}

Node with_generics_of(const Item& model, const Node& item) {
  const Term generics = model.declaration.find(Kind::Generics);
  if (!generics) return item;
  // They follow the head word, the name, the parameters and any results.
  const std::size_t place = item.kind() == Kind::Lemma ? 3 : 4;
  return inserted(item, place, {copy(generics)});
}

}  // namespace b17::build
