#include "command/examples.hpp"

#include <algorithm>
#include <cstddef>
#include <unordered_set>
#include <vector>

namespace b17::interp {
namespace {

constexpr std::size_t kMostCompounds = 12;
constexpr std::size_t kMostTypesSearched = 1000;

std::vector<Type> field_types(const TypeTable& types, Type type, const DataConstructor& of) {
  std::vector<Type> fields;
  fields.reserve(of.fields.size());
  for (const DataField& field : of.fields) {
    fields.push_back(types.substitute(field.type, type.arguments()));
  }
  return fields;
}

bool holds_sequence(const TypeTable& types, Type whole) {
  std::unordered_set<Type> seen = {whole};
  std::vector<Type> waiting = {whole};
  const auto add = [&](const std::vector<Type>& parts) {
    for (const Type part : parts) {
      if (seen.insert(part).second) waiting.push_back(part);
    }
  };
  while (!waiting.empty() && seen.size() < kMostTypesSearched) {
    const Type type = waiting.back();
    waiting.pop_back();
    if (type.is_sequence()) return true;
    if (type.kind() == TypeKind::Tuple) add(type.arguments());
    if (type.kind() != TypeKind::Data) continue;
    for (const DataConstructor& constructor : type.data().constructors) {
      add(field_types(types, type, constructor));
    }
  }
  return false;
}

// A whole value where a short one exists, and otherwise one with `...` for some parts.
class Example {
 public:
  explicit Example(const TypeTable& types) : types_(types) {}

  std::string of(Type type) {
    if (type.kind() == TypeKind::Bool) return "true";
    if (type.is_integer()) return "-3";
    if (++compounds_ > kMostCompounds) return "...";
    if (type.is_sequence()) {
      return is_open(type.element()) ? "(seq-lit)" : form("seq-lit", {type.element()});
    }
    if (type.kind() == TypeKind::Tuple) return form("tuple", type.arguments());
    return type.kind() == TypeKind::Data ? of_data(type) : "...";
  }

 private:
  bool is_open(Type type) const { return std::ranges::find(open_, type) != open_.end(); }

  // By custom the last constructor shows the most, and the first one ends a recursion.
  std::string of_data(Type type) {
    const std::vector<DataConstructor>& constructors = type.data().constructors;
    const DataConstructor& chosen = is_open(type) ? constructors.front() : constructors.back();
    if (is_open(type) && !chosen.fields.empty()) return "...";
    open_.push_back(type);
    std::string text = form(chosen.name, field_types(types_, type, chosen));
    open_.pop_back();
    return text;
  }

  std::string form(std::string_view head, const std::vector<Type>& parts) {
    std::string text = "(" + std::string(head);
    for (const Type part : parts) text += " " + of(part);
    return text + ")";
  }

  const TypeTable& types_;
  std::vector<Type> open_;
  std::size_t compounds_ = 0;
};

}  // namespace

std::string how_to_write(const TypeTable& types, Type type) {
  std::string advice = "write a value such as " + Example(types).of(type);
  if (!holds_sequence(types, type)) return advice;
  return advice + "; a vector is `seq-lit` and then its elements";
}

}  // namespace b17::interp
