#include "library/interface.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <utility>

#include "b17/errors.hpp"
#include "b17/kit/outside.hpp"
#include "b17/kit/spelling.hpp"
#include "b17/support/text.hpp"
#include "emit/emitter.hpp"
#include "library/python.hpp"

namespace b17::backend_rust {
namespace {

// Substitution can make a type exponentially long, and a struct for it exponentially large.
constexpr std::size_t kLongestType = 2000;

}  // namespace

const std::vector<std::pair<std::string_view, std::string_view>>& statuses() {
  static const std::vector<std::pair<std::string_view, std::string_view>> all = {
      {"SUCCESS", "the results are written"},
      {"BAD_ARGUMENT", "a null pointer, an overlap, a bad tag or a dead handle"},
      {"REQUIRES_FALSE", "a `requires` is false"},
      {"REQUIRES_UNDECIDED", "a `requires` can't be tested on arguments this large"},
      {"PANICKED", "the function ran a `panic` statement"},
      {"CHECK_FAILED", "it overflowed, divided by zero, or the like"},
      {"FAULT", "Rust itself panicked, as for a vector that no memory can hold"}};
  return all;
}

std::vector<std::string> EntryPoint::contract(const Checks& checks) const {
  const Item& item = guarded->item();
  std::vector<std::string> lines;
  lines.reserve(guarded->requirements.size());
  for (const Requirement& each : guarded->requirements) {
    lines.push_back(fmt::format("requires {} ({})", each.text, each.note()));
  }
  for (const Term clause : item.postconditions) {
    lines.push_back(fmt::format("ensures {}{}", show(clause),
                                checks.doubt_about(clause) ? " (NOT PROVED)" : ""));
  }
  if (item.panic_condition) lines.push_back("panics " + show(item.panic_condition));
  if (item.cost) {
    lines.push_back(fmt::format("cost {}{}", show(item.cost),
                                checks.doubt_about(item.cost) ? " (NOT PROVED)" : ""));
  }
  return lines;
}

Interface::Interface(const Layout& layout, const std::vector<Export>& exports)
    : layout_(layout), name_(crate_name(layout.module())) {
  if (is_python_keyword(name_)) name_ += "_b17";
  for (const std::string_view word : {"status", "last_error", "interface"})
    c_names_.insert(prefixed(word));
  for (const std::string_view word :
       {"H", "LIBRARY_VERSION", "INTERFACE", "NONE", "SOME", "OK", "ERR"}) {
    c_names_.insert(upper_case(prefixed(word)));
  }
  for (const auto& status : statuses()) c_names_.insert(upper_case(prefixed(status.first)));

  // Functions choose their names before types do.
  for (const Item* item : layout.items()) {
    if (!is_for_export(layout.module(), *item)) continue;
    if (item->constant)
      constants_.emplace_back(
          item, claim(upper_case(prefixed(without_raw_mark(layout.name(*item)))), c_names_));
    if (item->is_constant || (item->kind != Kind::Spec && !item->is_pure)) continue;
    const auto guarded =
        std::ranges::find(exports, item, [](const Export& each) { return &each.item(); });
    std::string reason = refusal(*item);
    if (reason.empty() && guarded == exports.end())
      reason = "it has no def, or applies a spec that has none";
    if (!reason.empty()) {
      refusals_.push_back(fmt::format("`{}` is left out: {}", item->written_name, reason));
      continue;
    }
    const std::string name(without_raw_mark(guarded->name));
    functions_.push_back({&*guarded, name, claim(prefixed(name), c_names_)});
  }
  if (functions_.empty()) {
    throw UsageError(fmt::format("{} has no function for a library to offer; {}",
                                 layout.module().source()->name,
                                 refusals_.empty() ? "mark one `pub`" : join(refusals_, "; ")));
  }
  for (EntryPoint& function : functions_) add_signature(function);
}

std::string Interface::refusal(const Item& item) const {
  const Module& module = layout_.module();
  if (touches_outside(module, item))
    return "it uses std.io or another extern, which only a program with a `main` can";
  if (item.is_generic()) return "it is generic; call it from a `pub fn` that fixes its types";
  std::vector<Type> types = result_types(item);
  for (const Variable* parameter : item.parameters) {
    types.push_back(parameter->type);
    if (parameter->holding == Holding::Lent && !is_held(parameter->type) &&
        holds_held(parameter->type)) {
      return fmt::format(
          "`{}` is lent and has opaque or recursive values inside; make its own type opaque",
          parameter->name);
    }
  }
  const bool is_too_long = std::ranges::any_of(
      types, [](Type type) { return print(type, kLongestType + 1).size() > kLongestType; });
  return is_too_long ? "one of its types is too large" : "";
}

bool Interface::is_held(Type type) const {
  if (type.kind() != TypeKind::Data) return false;
  const Item& item = *layout_.of(type.data()).item;
  return item.is_opaque || item.recursive;
}

bool Interface::holds_held(Type type) const {
  return std::ranges::any_of(data_within(type), [&](const DataType* data) {
    return is_held(layout_.module().types().instance(*data, {}));
  });
}

void Interface::add_signature(EntryPoint& function) {
  const Item& item = function.guarded->item();
  for (const Variable* parameter : item.parameters) {
    const Type type = parameter->type;
    const bool is_lent = parameter->holding == Holding::Lent;
    Passed passed{.name = std::string(parameter->name), .holding = parameter->holding};
    passed.type = &crossing(
        type.is_sequence() ? layout_.module().types().make(TypeKind::Vec, {type.element()}) : type);
    if (type.is_sequence() && !is_lent) passed.way = Passed::Way::Slice;
    if (is_lent && !is_held(type))
      passed.way = type.kind() == TypeKind::Slice ? Passed::Way::LentSlice : Passed::Way::Lent;
    passed.is_slice = type.kind() == TypeKind::Slice;
    function.parameters.push_back(std::move(passed));
  }
  for (const Type type : result_types(item)) {
    const std::string_view name =
        item.is_pure ? "result" : item.results[function.results.size()]->name;
    function.results.push_back({.name = std::string(name), .type = &crossing(type)});
  }
}

std::string Interface::stem_of(Type type) const {
  if (type.is_scalar()) return layout_.type(type);
  std::string stem = type.kind() == TypeKind::Vec ? "vec" : "tuple";
  if (type.kind() == TypeKind::Data) stem = layout_.of(type.data()).item->short_name;
  for (const Type part : layout_.held_parts(type)) stem += "_" + stem_of(part);
  return stem;
}

const Crossing& Interface::crossing(Type type) {
  using enum Crossing::Form;
  // Two types that differ only in an argument which no value holds are one in Rust.
  const std::string key = layout_.type(type);
  if (const auto known = by_rust_type_.find(key); known != by_rust_type_.end())
    return *known->second;
  Crossing made{.type = type, .stem = stem_of(type), .c_name = "bool"};
  if (type.is_integer()) {
    made.form = Integer;
    made.c_name = fmt::format("{}int{}_t", type.format().is_signed ? "" : "u", type.format().bits);
  }
  if (!type.is_scalar()) made.c_name = claim(prefixed(made.stem), c_names_);
  bool owns = !type.is_scalar();
  if (type.kind() == TypeKind::Vec) {
    made.form = Vector;
    made.element = &crossing(type.element());
  } else if (is_held(type)) {
    made.form = Handle;
  } else if (!type.is_scalar()) {
    add_cases(made);
    owns = std::ranges::any_of(made.cases, [](const Crossing::Case& each) {
      return std::ranges::any_of(
          each.fields, [](const Crossing::Field& field) { return !field.type->free.empty(); });
    });
  }
  if (owns) made.free = claim(made.c_name + "_free", c_names_);
  made.number = types_.size();
  return *(by_rust_type_[key] = &types_.emplace_back(std::move(made)));
}

void Interface::add_cases(Crossing& record) {
  using enum Crossing::Form;
  const Type type = record.type;
  if (type.kind() == TypeKind::Tuple) {
    record.form = Tuple;
    std::vector<Crossing::Field> parts;
    for (const Type part : type.arguments())
      parts.push_back({fmt::format("_{}", parts.size()), &crossing(part)});
    record.cases.push_back({.fields = std::move(parts)});
    return;
  }
  const DataType& data = type.data();
  record.form = Data;
  if (layout_.of(data).is_standard) record.form = data.name == "option" ? Option : Result;
  // C has no empty struct.
  record.is_tagged = data.constructors.size() > 1 || data.constructors.front().fields.empty();
  for (const DataConstructor& constructor : data.constructors) {
    Crossing::Case each{.name = std::string(constructor.name),
                        .tag = upper_case(prefixed(constructor.name))};
    if (record.form == Data)
      each.tag = claim(upper_case(record.c_name + "_" + each.name), c_names_);
    for (const DataField& field : constructor.fields) {
      const Type part =
          layout_.module().types().field_type(type, record.cases.size(), each.fields.size());
      each.fields.push_back({std::string(field.name), &crossing(part)});
    }
    record.cases.push_back(std::move(each));
  }
}

}  // namespace b17::backend_rust
