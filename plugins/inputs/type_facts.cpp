#include "type_facts.hpp"

#include <algorithm>
#include <limits>
#include <string>
#include <unordered_set>
#include <utility>

namespace b17::inputs {
namespace {

constexpr double kEndless = std::numeric_limits<double>::infinity();

}  // namespace

const std::vector<Type>& TypeFacts::fields(Type data, std::size_t constructor) {
  std::vector<std::vector<Type>>& known = fields_[data];
  if (known.empty()) {
    for (const DataConstructor& each : data.data().constructors) {
      std::vector<Type>& types = known.emplace_back();
      for (const DataField& field : each.fields) {
        types.push_back(module_.types().substitute(field.type, data.arguments()));
      }
    }
  }
  return known[constructor];
}

Value TypeFacts::construct(Type data, std::size_t constructor, Values fields) {
  return Value::data(std::string(data.data().constructors[constructor].name), std::move(fields));
}

Type TypeFacts::part(Type type, const Value& value, std::size_t index) {
  if (type.kind() == TypeKind::Data) return fields(type, constructor_index(type, value))[index];
  return part_type(module_, type, value, index);
}

std::vector<Type> TypeFacts::parts_of(Type type) {
  if (type.kind() != TypeKind::Data) return type.arguments();
  std::vector<Type> parts;
  for (std::size_t at = 0; at < type.data().constructors.size(); ++at) {
    parts.insert(parts.end(), fields(type, at).begin(), fields(type, at).end());
  }
  return parts;
}

std::vector<Type> TypeFacts::types_inside(Type type) {
  std::vector<Type> found;
  std::unordered_set<Type> seen;
  for (std::size_t at = 0; at <= found.size(); ++at) {
    for (const Type inner : parts_of(at == 0 ? type : found[at - 1])) {
      if (seen.insert(inner).second) found.push_back(inner);
    }
  }
  return found;
}

bool TypeFacts::is_recursive(Type type) {
  if (type.kind() != TypeKind::Data) return false;
  if (const auto known = recursive_.find(type); known != recursive_.end()) return known->second;
  // `(option dir)` inside `dir` comes back to itself too, but its declaration doesn't.
  std::vector<Type> written;
  std::unordered_set<const DataType*> read;
  const auto read_fields = [&](const DataType& data) {
    if (!read.insert(&data).second) return;
    for (const DataConstructor& constructor : data.constructors) {
      for (const DataField& field : constructor.fields) written.push_back(field.type);
    }
  };
  read_fields(type.data());
  bool recursive = false;
  while (!recursive && !written.empty()) {
    const Type next = written.back();
    written.pop_back();
    recursive = next.kind() == TypeKind::Data && &next.data() == &type.data();
    written.insert(written.end(), next.arguments().begin(), next.arguments().end());
    // Only in B17-2 may it come back by way of another declaration.
    if (next.kind() == TypeKind::Data && module_.subset() == Subset::Two) read_fields(next.data());
  }
  return recursive_[type] = recursive;
}

bool TypeFacts::holds_tree(Type type) {
  if (type.is_scalar()) return false;
  if (const auto known = holds_tree_.find(type); known != holds_tree_.end()) return known->second;
  return holds_tree_[type] =
             std::ranges::any_of(types_inside(type), [&](Type part) { return is_recursive(part); });
}

double TypeFacts::constructors_in(const std::vector<Type>& parts) const {
  double total = 0;
  for (const Type inner : parts) total += fewest_.at(inner);
  return total;
}

void TypeFacts::count_constructors(Type root) {
  std::vector<Type> types = types_inside(root);
  std::ranges::reverse(types);
  types.push_back(root);
  for (const Type type : types) {
    const bool built = type.kind() == TypeKind::Data || type.kind() == TypeKind::Tuple;
    fewest_.try_emplace(type, built ? kEndless : 0);
  }
  bool changed = true;
  const auto lower = [&](Type type, double count) {
    if (count >= fewest_[type]) return;
    fewest_[type] = count;
    changed = true;
  };
  while (std::exchange(changed, false)) {
    for (const Type type : types) {
      if (type.kind() == TypeKind::Tuple) lower(type, constructors_in(type.arguments()));
      if (type.kind() != TypeKind::Data) continue;
      for (std::size_t at = 0; at < type.data().constructors.size(); ++at) {
        lower(type, 1 + constructors_in(fields(type, at)));
      }
    }
  }
}

std::size_t TypeFacts::smallest_constructor(Type data) {
  if (!fewest_.contains(data)) count_constructors(data);
  std::size_t best = 0;
  for (std::size_t at = 1; at < data.data().constructors.size(); ++at) {
    if (constructors_in(fields(data, at)) < constructors_in(fields(data, best))) best = at;
  }
  return best;
}

const Value& TypeFacts::smallest(Type type) {
  if (const auto known = smallest_.find(type); known != smallest_.end()) return known->second;
  const auto smallest_of = [&](const std::vector<Type>& types) {
    Values parts;
    for (const Type inner : types) parts.push_back(smallest(inner));
    return parts;
  };
  Value value;
  if (type.is_integer()) value = integer_value(0);
  if (is_collection(type)) value = Value::sequence({});
  if (type.kind() == TypeKind::Tuple) value = Value::tuple(smallest_of(type.arguments()));
  if (type.kind() == TypeKind::Data) {
    const std::size_t constructor = smallest_constructor(type);
    value = construct(type, constructor, smallest_of(fields(type, constructor)));
  }
  return smallest_[type] = std::move(value);
}

bool TypeFacts::is_huge(Type type) {
  constexpr std::uint64_t kHugeSize = 512;
  return is_one_of(type.kind(), TypeKind::Data, TypeKind::Tuple) &&
         smallest(type).unfolded_size() > kHugeSize;
}

bool TypeFacts::needs_ghost_collection(Type type) {
  if (type.is_scalar()) return false;
  if (is_collection(type)) return !type.is_sequence();
  const auto known = needs_ghost_collection_.find(type);
  if (known != needs_ghost_collection_.end()) return known->second;
  const std::vector<Type>& parts =
      type.kind() == TypeKind::Data ? fields(type, smallest_constructor(type)) : type.arguments();
  return needs_ghost_collection_[type] =
             std::ranges::any_of(parts, [&](Type part) { return needs_ghost_collection(part); });
}

Value with_parts(const Value& value, Values parts) {
  if (value.shape() == Value::Shape::Data)
    return Value::data(value.constructor(), std::move(parts));
  if (value.shape() == Value::Shape::Tuple) return Value::tuple(std::move(parts));
  return Value::sequence(std::move(parts));
}

Value with_part(const Value& value, std::size_t index, Value part) {
  Values parts = value.parts();
  parts[index] = std::move(part);
  return with_parts(value, std::move(parts));
}

}  // namespace b17::inputs
