#include "b17/kit/outside.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <initializer_list>
#include <string>
#include <unordered_set>

#include "b17/errors.hpp"
#include "b17/kit/callees.hpp"

namespace b17 {
namespace {

constexpr std::string_view kIoPrefix = "std.io.";

bool is_io_type(Type type, std::string_view name) {
  if (type.kind() != TypeKind::Data) return false;
  const std::string_view whole = type.data().name;
  return whole.starts_with(kIoPrefix) && whole.substr(kIoPrefix.size()) == name;
}

std::vector<Type> passed_types(const Item& item) {
  std::vector<Type> types;
  for (const auto* variables : {&item.parameters, &item.results}) {
    for (const Variable* variable : *variables) types.push_back(variable->type);
  }
  if (item.result_type) types.push_back(item.result_type);
  return types;
}

}  // namespace

std::string_view io_name(const Item& item) {
  return item.name.starts_with(kIoPrefix) ? item.name.substr(kIoPrefix.size()) : "";
}

const Item* find_io(const Module& module, std::string_view name) {
  const std::string whole = std::string(kIoPrefix).append(name);
  const Item* data = module.find_data(whole);
  return data != nullptr ? data : module.find(whole);
}

void require_startable(const Module& module, const Item& main) {
  // Otherwise a module that is merely added would decide what a signed program does.
  for (const Item& other : module.items()) {
    if (main.origin == Origin::Own || !other.is_main || &other == &main) continue;
    throw UsageError(
        fmt::format("both `{}` and `{}` have a `main`; give the file of the one to start",
                    other.module, main.module));
  }
  if (!main.def) throw UsageError("`main` has no def; write `def main { ... }`");
}

bool holds_data(Type type, const std::function<bool(const DataType&)>& test) {
  std::vector<Type> pending{type};
  for (std::unordered_set<Type> seen; !pending.empty();) {
    const Type next = pending.back();
    pending.pop_back();
    if (!seen.insert(next).second) continue;
    pending.insert(pending.end(), next.arguments().begin(), next.arguments().end());
    if (next.kind() != TypeKind::Data) continue;
    if (test(next.data())) return true;
    for (const DataConstructor& constructor : next.data().constructors) {
      for (const DataField& field : constructor.fields) pending.push_back(field.type);
    }
  }
  return false;
}

bool holds_handle(const Module& module, Type type) {
  return module.subset() == Subset::Two && holds_data(type, &DataType::is_extern);
}

bool passes_handles(const Module& module, const Item& item) {
  return std::ranges::any_of(passed_types(item),
                             [&](Type type) { return holds_handle(module, type); });
}

std::vector<const Item*> called_externs(const Item& item) {
  std::vector<const Item*> found = with_callees(item);
  std::erase_if(found, [](const Item* callee) { return !callee->is_extern; });
  return found;
}

bool touches_outside(const Module& module, const Item& item) {
  return passes_handles(module, item) || !called_externs(item).empty();
}

Type stand_in(const Module& module, Type type) {
  const Item* fake = nullptr;
  if (is_io_type(type, "Reader")) fake = find_io(module, "FakeReader");
  if (is_io_type(type, "Writer")) fake = find_io(module, "FakeWriter");
  return fake != nullptr ? module.types().instance(fake->data, {}) : type;
}

bool has_plain_values(const Module& module, const Item& item) {
  return std::ranges::none_of(
      passed_types(item), [&](Type type) { return holds_handle(module, stand_in(module, type)); });
}

}  // namespace b17
