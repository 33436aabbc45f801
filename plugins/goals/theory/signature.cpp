#include "theory/signature.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>

#include "b17/errors.hpp"

namespace b17::goals {

using smt::SortId;

std::vector<std::vector<Type>> constructors_of(const TypeTable& types, Type type) {
  if (type.kind() == TypeKind::Tuple) return {type.arguments()};
  std::vector<std::vector<Type>> constructors;
  for (const DataConstructor& constructor : type.data().constructors) {
    std::vector<Type>& fields = constructors.emplace_back();
    for (const DataField& field : constructor.fields) {
      fields.push_back(types.substitute(field.type, type.arguments()));
    }
  }
  return constructors;
}

std::string label_of(Type type) {
  constexpr std::size_t kLongestLabel = 200;
  return print(type, kLongestLabel);
}

SortId Signature::sort(Type type) {
  if (!type) throw Fault("the checker left an expression without a type");
  if (const auto known = sorts_.find(type); known != sorts_.end()) return known->second;
  const SortId made = new_sort(type);
  sorts_.emplace(type, made);
  return made;
}

SortId Signature::new_sort(Type type) {
  switch (type.kind()) {
    case TypeKind::Bool:
      return smt::kBool;
    case TypeKind::I64:
    case TypeKind::Sized:
    case TypeKind::Int:
      return smt::kInt;
    case TypeKind::Vec:
    case TypeKind::Slice:
    case TypeKind::Seq:
      return sequence_sort(sort(type.element()));
    case TypeKind::Multiset:
      return collection_sort(sort(type.element()), smt::kInt);
    case TypeKind::Iset:
      return collection_sort(sort(type.element()), smt::kBool);
    case TypeKind::Map: {
      const SortId key = sort(type.arguments()[0]);
      return collection_sort(key, entry_sort(sort(type.arguments()[1])));
    }
    case TypeKind::Tuple:
    case TypeKind::Data:
      return datatype_sort(type);
    case TypeKind::Parameter:
      return store().add_sort({.kind = smt::SortKind::Opaque, .label = label_of(type)});
    case TypeKind::Open:
    case TypeKind::Invalid:
      break;
  }
  throw Fault("the checker left a type open: " + print(type));
}

SortId Signature::datatype_sort(Type type) {
  std::pair<const DataType*, std::vector<SortId>> key;
  if (type.kind() == TypeKind::Data) key.first = &type.data();
  for (const Type argument : type.arguments()) key.second.push_back(sort(argument));
  if (const auto known = datatypes_.find(key); known != datatypes_.end()) return known->second;

  // A generic type that is applied to itself doubles the number of instances with each declaration.
  constexpr std::size_t kMostInstances = 2000;
  if (!type.arguments().empty() && ++instances_ > kMostInstances) {
    throw UsageError(fmt::format(
        "`{}` needs over {} different tuples and instances of generic types, such as `{}`; nest "
        "them less deeply",
        set_.item->name, kMostInstances, label_of(type)));
  }
  // Nothing is known of the host's values, not even how many there are.
  const bool is_extern = key.first != nullptr && key.first->is_extern;
  const SortId made =
      store().add_sort({.kind = is_extern ? smt::SortKind::Opaque : smt::SortKind::Datatype,
                        .label = label_of(type)});
  datatypes_.emplace(std::move(key), made);
  if (is_extern) return made;
  std::vector<std::vector<SortId>> constructors;
  for (const std::vector<Type>& fields : constructors_of(types_, type)) {
    std::vector<SortId>& sorts = constructors.emplace_back();
    for (const Type field : fields) sorts.push_back(sort(field));
  }
  store().define_constructors(made, std::move(constructors));
  return made;
}

SortId Signature::sequence_sort(SortId element) {
  const auto [at, is_new] = sequences_.try_emplace(element);
  if (is_new) {
    at->second = store().add_sort({.kind = smt::SortKind::Opaque, .label = "seq"});
    elements_.emplace(at->second, element);
  }
  return at->second;
}

SortId Signature::collection_sort(SortId key, SortId value) {
  if (store().sort(key).kind != smt::SortKind::Array) return store().array_sort(key, value);
  const auto [box, is_new] = boxes_.try_emplace(key);
  if (is_new) {
    box->second = store().add_sort(
        {.kind = smt::SortKind::Datatype, .constructors = {{key}}, .label = "boxed key"});
  }
  return store().array_sort(box->second, value);
}

SortId Signature::entry_sort(SortId value) {
  const auto [at, is_new] = entries_.try_emplace(value);
  if (is_new) {
    at->second = store().add_sort(
        {.kind = smt::SortKind::Datatype, .constructors = {{}, {value}}, .label = "map entry"});
  }
  return at->second;
}

Symbol Signature::declare(Builtin meaning, std::string label, std::vector<SortId> parameters,
                          SortId result) {
  const smt::FunctionId id =
      store().add_function({std::move(parameters), result, std::move(label)});
  meanings_.emplace(id, meaning);
  return {store(), id};
}

Builtin Signature::meaning(smt::FunctionId function) const {
  const auto known = meanings_.find(function);
  return known == meanings_.end() ? Builtin::None : known->second;
}

void Signature::axiom(std::string name, const std::vector<Symbol>& needs, Formula formula,
                      std::uint32_t basis) {
  Axiom axiom{.name = std::move(name), .formula = formula, .basis = basis};
  for (const Symbol need : needs) axiom.needs.push_back(need.id());
  set_.axioms.push_back(std::move(axiom));
}

void Signature::state_about(Formula term, std::string name, Formula formula, std::uint32_t basis) {
  constexpr std::size_t kMaxPartsSeen = 32;
  std::vector<Symbol> needs;
  Formulas parts{term};
  for (std::size_t next = 0; next < std::min(parts.size(), kMaxPartsSeen); ++next) {
    const Formula part = parts[next];
    if (part.op() == smt::Op::Apply) needs.emplace_back(store(), part.function());
    for (const Formula operand : part.operands()) parts.push_back(operand);
  }
  axiom(std::move(name), needs, formula, basis);
}

}  // namespace b17::goals
