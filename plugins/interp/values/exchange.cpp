#include "values/exchange.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "constructs/sets.hpp"
#include "constructs/tables.hpp"
#include "values/words.hpp"

namespace b17::interp {

// The address of a value's parts, and its type.
using SharedPart = std::pair<const Values*, const Type::Node*>;

// A compound whose parts are still being converted.
struct Importer::Pending {
  const std::vector<Value>* parts = nullptr;
  const std::vector<Type>* part_types = nullptr;  // if they differ
  Type element;                                   // if they don't
  TypeKind kind{};
  Cell cell;
  std::uint64_t unfolded_size = 0;
  std::optional<SharedPart> to_remember;
};

namespace {

bool is_scalar_value(const Value& value) { return value.shape() <= Value::Shape::Integer; }

// A Value holds any of these as a sequence.
bool is_collection(Type type) {
  return type.is_sequence() ||
         is_one_of(type.kind(), TypeKind::Multiset, TypeKind::Iset, TypeKind::Map);
}

std::optional<Cell> import_scalar(const Value& value, Type type) {
  if (value.shape() == Value::Shape::Bool) {
    if (type.kind() == TypeKind::Bool) return Cell::boolean(value.as_bool());
  } else if (type.is_integer()) {
    Cell number = Cell::integer(value.as_integer());
    if (type.kind() == TypeKind::Int || is_in_range(number, type.format())) return number;
  }
  return std::nullopt;
}

// A value grows by sharing only where it has two large parts, so a long list is not remembered.
bool may_repeat(const Value& part, std::uint64_t whole_size) {
  constexpr std::uint64_t kLargePart = 64;
  constexpr std::uint64_t kLargeWhole = std::uint64_t{1} << 32U;
  return part.unfolded_size() >= kLargePart &&
         (whole_size - part.unfolded_size() >= kLargePart || whole_size >= kLargeWhole);
}

Cell finish_import(TypeKind kind, Cell cell) {
  if (kind == TypeKind::Iset) return make_set({cell.items().begin(), cell.items().end()});
  if (kind == TypeKind::Multiset) return make_multiset(cell.items());
  if (kind != TypeKind::Map) return cell;
  std::vector<Cell> entries;
  for (const Cell& pair : cell.items()) entries.insert(entries.end(), {pair[0], pair[1]});
  return make_map(entries);
}

bool is_compound(const Cell& cell) { return cell.tag() > Tag::Big; }

Value export_scalar(const Cell& cell) {
  return cell.tag() == Tag::Bool ? Value::boolean(cell.is(true)) : Value::integer(cell.number());
}

Value finish_export(const Cell& cell, Values parts) {
  if (cell.tag() == Tag::Tuple) return Value::tuple(std::move(parts));
  if (cell.tag() == Tag::Data) {
    return Value::data(std::string(cell.object().constructor->name), std::move(parts));
  }
  if (cell.tag() != Tag::Map && cell.tag() != Tag::Multiset) {
    return Value::sequence(std::move(parts));
  }
  Values entries;
  for (std::size_t at = 0; at < parts.size(); at += 2) {
    if (cell.tag() == Tag::Map) {
      entries.push_back(Value::tuple({parts[at], parts[at + 1]}));
    } else {
      entries.insert(entries.end(), static_cast<std::size_t>(cell[at + 1].word()), parts[at]);
    }
  }
  return Value::sequence(std::move(entries));
}

}  // namespace

std::optional<Importer::Pending> Importer::open(const Value& value, Type type) {
  Pending pending{
      .parts = &value.parts(), .kind = type.kind(), .unfolded_size = value.unfolded_size()};
  const std::size_t size = value.parts().size();
  if (value.shape() == Value::Shape::Data && type.kind() == TypeKind::Data) {
    const auto& constructors = type.data().constructors;
    const auto found = std::ranges::find(constructors, value.constructor(), &DataConstructor::name);
    if (found == constructors.end()) return std::nullopt;
    pending.part_types = &types_.field_types(type, *found);
    pending.cell = Cell::compound(Tag::Data, size);
    pending.cell.set_constructor(type.data(), *found);
  } else if (value.shape() == Value::Shape::Tuple && type.kind() == TypeKind::Tuple) {
    pending.part_types = &type.arguments();
    pending.cell = Cell::compound(Tag::Tuple, size);
  } else if (value.shape() == Value::Shape::Sequence && is_collection(type)) {
    const bool paired = type.kind() == TypeKind::Map;
    pending.element =
        paired ? types_.table().make(TypeKind::Tuple, type.arguments()) : type.element();
    pending.cell = Cell::compound(Tag::Sequence, size);
  } else {
    return std::nullopt;
  }
  if (pending.part_types != nullptr && pending.part_types->size() != size) return std::nullopt;
  return pending;
}

std::optional<Cell> Importer::import_value(const Value& value, Type type) {
  std::vector<Pending> path;
  // What is shared stays shared, or it might not fit in memory.
  std::map<SharedPart, Cell> shared;
  const Value* next = &value;
  while (true) {
    std::optional<SharedPart> key;
    if (!path.empty() && may_repeat(*next, path.back().unfolded_size)) {
      key.emplace(&next->parts(), type.node());
    }
    if (is_scalar_value(*next)) {
      std::optional<Cell> scalar = import_scalar(*next, type);
      if (!scalar || path.empty()) return scalar;
      path.back().cell.append(std::move(*scalar));
    } else if (key && shared.contains(*key)) {
      path.back().cell.append(shared.at(*key));
    } else if (std::optional<Pending> pending = open(*next, type)) {
      pending->to_remember = key;
      path.push_back(std::move(*pending));
    } else {
      return std::nullopt;
    }
    while (path.back().cell.size() == path.back().parts->size()) {
      Cell done = finish_import(path.back().kind, std::move(path.back().cell));
      if (const auto& part = path.back().to_remember) shared.emplace(*part, done);
      path.pop_back();
      if (path.empty()) return done;
      path.back().cell.append(std::move(done));
    }
    const Pending& parent = path.back();
    const std::size_t at = parent.cell.size();
    next = &(*parent.parts)[at];
    type = parent.part_types != nullptr ? (*parent.part_types)[at] : parent.element;
  }
}

Value export_value(const Cell& cell) {
  if (!is_compound(cell)) return export_scalar(cell);
  std::vector<std::pair<const Cell*, Values>> path;
  // What is shared stays shared, or it might not fit in memory.
  std::unordered_map<const Object*, Value> shared;
  path.emplace_back(&cell, Values());
  while (true) {
    auto& [whole, parts] = path.back();
    parts.reserve(whole->size());
    if (parts.size() == whole->size()) {
      Value done = finish_export(*whole, std::move(parts));
      if (path.size() == 1) return done;
      if (whole->is_shared()) shared.emplace(&whole->object(), done);
      path.pop_back();
      path.back().second.push_back(std::move(done));
      continue;
    }
    const Cell& part = (*whole)[parts.size()];
    if (!is_compound(part)) {
      parts.push_back(export_scalar(part));
    } else if (const auto known = shared.find(&part.object()); known != shared.end()) {
      parts.push_back(known->second);
    } else {
      path.emplace_back(&part, Values());
    }
  }
}

}  // namespace b17::interp
