#include "b17/types.hpp"

#include <limits>
#include <mutex>
#include <unordered_set>
#include <utility>

#include "b17/support/text.hpp"

namespace b17 {
namespace {

struct TypeNodeHash {
  std::size_t operator()(const Type::Node& node) const {
    std::size_t hash = static_cast<std::size_t>(node.kind) + (node.parameter_index << 8U) +
                       node.format.bits + std::hash<const void*>{}(node.data);
    for (const Type argument : node.arguments) hash = hash * 31 + std::hash<Type>{}(argument);
    return hash;
  }
};

struct TypeNodeEqual {
  bool operator()(const Type::Node& a, const Type::Node& b) const {
    return a.kind == b.kind && a.data == b.data && a.parameter_index == b.parameter_index &&
           a.format == b.format && a.arguments == b.arguments;
  }
};

std::string_view type_head(Type type) {
  switch (type.kind()) {
    case TypeKind::Bool:
      return "bool";
    case TypeKind::I64:
    case TypeKind::Sized:
      return type.format().name();
    case TypeKind::Int:
      return "int";
    case TypeKind::Vec:
      return "vec";
    case TypeKind::Slice:
      return "slice";
    case TypeKind::Seq:
      return "seq";
    case TypeKind::Multiset:
      return "multiset";
    case TypeKind::Iset:
      return "iset";
    case TypeKind::Map:
      return "map";
    case TypeKind::Tuple:
      return "tuple";
    case TypeKind::Data:
      return type.data().name;
    case TypeKind::Parameter:
      return type.data().parameters[type.parameter_index()];
    case TypeKind::Open:
    case TypeKind::Invalid:
      break;
  }
  return "_";
}

// It stops soon after the text has passed `limit`.
void append_type(Type type, std::size_t limit, std::string& text) {
  if (type.arguments().empty()) {
    text += type_head(type);
    return;
  }
  const bool is_slice = type.kind() == TypeKind::Slice;
  text.append(is_slice ? "(ref (" : "(").append(type_head(type));
  for (const Type argument : type.arguments()) {
    if (text.size() > limit) return;
    text += ' ';
    append_type(argument, limit, text);
  }
  text += is_slice ? "))" : ")";
}

}  // namespace

struct TypeTable::Store {
  Type intern(Type::Node node) {
    const std::lock_guard lock(mutex);
    return Type(&*nodes.insert(std::move(node)).first);
  }
  std::mutex mutex;
  std::unordered_set<Type::Node, TypeNodeHash, TypeNodeEqual> nodes;
};

TypeTable::TypeTable() : store_(std::make_unique<Store>()) {}
TypeTable::~TypeTable() = default;

Type TypeTable::make(TypeKind kind, std::vector<Type> arguments) const {
  return store_->intern({.kind = kind, .arguments = std::move(arguments)});
}

Type TypeTable::integer(IntegerFormat format) const {
  return store_->intern(
      {.kind = format == IntegerFormat{} ? TypeKind::I64 : TypeKind::Sized, .format = format});
}

Type TypeTable::instance(const DataType& data, std::vector<Type> arguments) const {
  return store_->intern({.kind = TypeKind::Data, .arguments = std::move(arguments), .data = &data});
}

Type TypeTable::parameter(const DataType& data, std::size_t index) const {
  return store_->intern({.kind = TypeKind::Parameter, .data = &data, .parameter_index = index});
}

Type TypeTable::substitute(Type type, const std::vector<Type>& arguments) const {
  if (type.kind() == TypeKind::Parameter) return arguments.at(type.parameter_index());
  if (type.arguments().empty() || arguments.empty()) return type;
  Type::Node node = *type.node();
  for (Type& part : node.arguments) part = substitute(part, arguments);
  return store_->intern(std::move(node));
}

Type TypeTable::field_type(Type instance, std::size_t constructor, std::size_t field) const {
  return substitute(instance.data().constructors[constructor].fields[field].type,
                    instance.arguments());
}

std::string print(Type type) { return print(type, std::numeric_limits<std::size_t>::max()); }

std::string print(Type type, std::size_t limit) {
  std::string text;
  append_type(type, limit, text);
  return shorten(text, limit);
}

}  // namespace b17
