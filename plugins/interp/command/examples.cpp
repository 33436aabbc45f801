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
  Example(const Module& module, Spelling spelling)
      : module_(module), types_(module.types()), is_infix_(spelling == Spelling::Infix) {}

  std::string of(Type type) {
    if (type.kind() == TypeKind::Bool) return "true";
    if (type.kind() == TypeKind::Sized && !type.format().is_signed) return "3";
    if (type.is_integer()) return "-3";
    if (++compounds_ > kMostCompounds) return "...";
    if (type.is_sequence()) return of_sequence(type.element());
    if (type.kind() == TypeKind::Tuple) return form(is_infix_ ? "" : "tuple", type.arguments());
    return type.kind() == TypeKind::Data ? of_data(type) : "...";
  }

 private:
  bool is_open(Type type) const { return std::ranges::find(open_, type) != open_.end(); }

  std::string of_sequence(Type element) {
    if (!is_infix_) return is_open(element) ? "(seq-lit)" : form("seq-lit", {element});
    if (element.kind() == TypeKind::Sized && element.format().name() == "u8") return "\"text\"";
    return is_open(element) ? "[]" : "[" + of(element) + "]";
  }

  // By custom the last constructor shows the most, and the first one ends a recursion.
  std::string of_data(Type type) {
    const Item& item = module_.item_of(type.data());
    if (item.is_extern || (item.is_opaque && item.origin != Origin::Own)) {
      return std::string(item.qualifier()) + "FUNCTION(...)";
    }
    const std::vector<DataConstructor>& constructors = type.data().constructors;
    const DataConstructor& chosen = is_open(type) ? constructors.front() : constructors.back();
    if (is_open(type) && !chosen.fields.empty()) return "...";
    open_.push_back(type);
    std::string text =
        form(std::string(item.qualifier()).append(chosen.name), field_types(types_, type, chosen));
    open_.pop_back();
    return text;
  }

  std::string form(std::string_view head, const std::vector<Type>& parts) {
    if (is_infix_) {
      std::string text;
      for (const Type part : parts) text += (text.empty() ? "(" : ", ") + of(part);
      return std::string(head) + text + (parts.empty() ? "" : ")");
    }
    std::string text = "(" + std::string(head);
    for (const Type part : parts) text += " " + of(part);
    return text + ")";
  }

  const Module& module_;
  const TypeTable& types_;
  bool is_infix_;
  std::vector<Type> open_;
  std::size_t compounds_ = 0;
};

}  // namespace

std::string how_to_write(const Module& module, Type type, Spelling spelling) {
  std::string advice = "write a value such as " + Example(module, spelling).of(type);
  if (spelling == Spelling::Infix || !holds_sequence(module.types(), type)) return advice;
  return advice + "; a vector is `seq-lit` and then its elements";
}

}  // namespace b17::interp
