#include "b17/kit/typed_values.hpp"

namespace b17 {

std::size_t constructor_index(Type type, const Value& value) {
  std::size_t index = 0;
  while (type.data().constructors.at(index).name != value.constructor()) ++index;
  return index;
}

Type member_type(const Module& module, Type collection) {
  if (collection.kind() != TypeKind::Map) return collection.element();
  return module.types().make(TypeKind::Tuple, collection.arguments());
}

Type part_type(const Module& module, Type type, const Value& value, std::size_t index) {
  if (type.kind() == TypeKind::Tuple) return type.arguments()[index];
  if (type.kind() != TypeKind::Data) return member_type(module, type);
  return module.types().field_type(type, constructor_index(type, value), index);
}

}  // namespace b17
