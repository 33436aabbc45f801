#include "values/value_types.hpp"

#include <set>
#include <utility>

#include "constructs/sets.hpp"
#include "values/words.hpp"

namespace b17::interp {
namespace {

constexpr std::size_t kMostListed = 1024;

}  // namespace

const std::vector<Type>& ValueTypes::field_types(Type instance,
                                                 const DataConstructor& constructor) {
  const std::vector<DataConstructor>& constructors = instance.data().constructors;
  std::vector<std::vector<Type>>& known = field_types_[instance];
  known.resize(constructors.size());
  const auto index = static_cast<std::size_t>(&constructor - constructors.data());
  for (std::size_t field = known[index].size(); field < constructor.fields.size(); ++field) {
    known[index].push_back(types_.field_type(instance, index, field));
  }
  return known[index];
}

Type ValueTypes::part_type(Type type, const Cell& value, std::size_t index) {
  if (value.tag() == Tag::Data) return field_types(type, *value.object().constructor)[index];
  if (value.tag() == Tag::Tuple) return type.arguments()[index];
  if (value.tag() == Tag::Map) return type.arguments()[index % 2];
  if (value.tag() == Tag::Multiset && index % 2 == 1) return types_.make(TypeKind::Int);
  return type.element();
}

bool ValueTypes::is_value_of(const Cell& value, Type type) {
  std::vector<std::pair<const Cell*, Type>> waiting;
  std::set<std::pair<const Object*, const Type::Node*>> seen;
  const auto admits = [&](const Cell& part, Type wanted) {
    if (wanted.is_sized_integer()) return is_in_range(part, wanted.format());
    // A data type with no arguments is only ever built from values of its fields' types.
    if (!wanted.arguments().empty() &&
        (!part.is_shared() || seen.emplace(&part.object(), wanted.node()).second)) {
      waiting.emplace_back(&part, wanted);
    }
    return true;
  };
  if (!admits(value, type)) return false;
  while (!waiting.empty()) {
    const auto [whole, whole_type] = waiting.back();
    waiting.pop_back();
    for (std::size_t at = 0; at < whole->size(); ++at) {
      if (!admits((*whole)[at], part_type(whole_type, *whole, at))) return false;
    }
  }
  return true;
}

std::optional<ValueTypes::Rows> ValueTypes::all_rows(const std::vector<Type>& types) {
  Rows rows(1);
  for (const Type type : types) {
    const Cell& values = all_values(type);
    if (values.is_unknown() || rows.size() * values.size() > kMostListed) return std::nullopt;
    Rows longer;
    for (const std::vector<Cell>& row : rows) {
      for (const Cell& value : values.items()) longer.emplace_back(row).push_back(value);
    }
    rows = std::move(longer);
  }
  return rows;
}

std::optional<std::vector<Cell>> ValueTypes::list_values(Type type) {
  std::vector<Cell> values;
  if (type.kind() == TypeKind::Bool) return {{Cell::boolean(false), Cell::boolean(true)}};
  if (type.is_sized_integer() && type.format().bits == 8) {
    for (unsigned bits = 0; bits < 256; ++bits) {
      values.push_back(Cell::integer(wrap_word(bits, type.format())));
    }
  } else if (type.kind() == TypeKind::Tuple) {
    const std::optional<Rows> rows = all_rows(type.arguments());
    if (!rows) return std::nullopt;
    for (const std::vector<Cell>& row : *rows) values.push_back(Cell::compound(Tag::Tuple, row));
  } else if (type.kind() == TypeKind::Data) {
    for (const DataConstructor& constructor : type.data().constructors) {
      const std::optional<Rows> rows = all_rows(field_types(type, constructor));
      if (!rows || values.size() + rows->size() > kMostListed) return std::nullopt;
      for (const std::vector<Cell>& row : *rows) {
        values.push_back(Cell::compound(Tag::Data, row));
        values.back().set_constructor(type.data(), constructor);
      }
    }
  } else {
    return std::nullopt;
  }
  return values;
}

// A type that reaches itself finds its own entry still unknown.
const Cell& ValueTypes::all_values(Type type) {
  const auto [entry, is_new] = all_values_.try_emplace(type);
  Cell& known = entry->second;
  if (!is_new || depth_ > kMaxDepth) return known;
  ++depth_;
  if (auto values = list_values(type)) known = make_set(std::move(*values));
  --depth_;
  return known;
}

}  // namespace b17::interp
