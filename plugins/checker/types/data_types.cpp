#include <fmt/core.h>

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "b17/views.hpp"
#include "passes.hpp"
#include "types/finite_values.hpp"
#include "types/written_types.hpp"

namespace b17::checker {
namespace {

void declare_type_parameters(Context& context, Item& item) {
  DataType& data = item.data;
  data.name = item.name;
  data.declaration = item.declaration;
  const Terms names = view::Data(item.declaration).parameters;
  for (const Term name : names) data.parameters.push_back(name.text());

  DataFacts& facts = context.facts.add(item);
  std::uint32_t index = 0;
  for (const Term name : names) {
    const bool repeated = !facts.parameter_indices.emplace(name.text(), index++).second;
    if (!repeated && name.text() != data.name && name.text() != "option") continue;
    context.reporter.error(name, kBadName,
                           fmt::format("{} already names {}", quoted(name),
                                       repeated ? "a type parameter" : "a data type"),
                           "give this type parameter another name");
  }
}

void declare_constructors(Context& context, Item& item) {
  DataFacts& facts = context.facts.of(item.data);
  FieldIndex index;
  for (const Term written : view::Data(item.declaration).constructors) {
    const view::Constructor parts(written);
    DataConstructor constructor{.name = parts.name.text()};
    facts.constructors.emplace(constructor.name, index.constructor);
    index.field = 0;
    for (const Term binding : parts.fields) {
      const auto [name, type] = view::Binding(binding);
      if (!facts.fields.emplace(name.text(), index).second) {
        context.reporter.error(name, kBadName,
                               fmt::format("`{}` already has a field {}", item.name, quoted(name)),
                               "rename it: fields differ across all the constructors of a type");
      }
      constructor.fields.push_back({name.text(), resolve_field_type(context, type, item.data)});
      ++index.field;
      ++index.overall;
    }
    item.data.constructors.push_back(std::move(constructor));
    ++index.constructor;
  }
}

void check_field_types(Context& context, Item& item) {
  const Terms constructors = view::Data(item.declaration).constructors;
  for (std::size_t i = 0; i < item.data.constructors.size(); ++i) {
    const Terms bindings = view::Constructor(constructors[i]).fields;
    for (std::size_t k = 0; k < bindings.size(); ++k) {
      Type& type = item.data.constructors[i].fields[k].type;
      if (!is_invalid(type) &&
          !field_type_is_well_formed(context, view::Binding(bindings[k]).type, item.data)) {
        type = context.rules.invalid();
      }
    }
  }
}

void check_finite(Context& context, const Group& group, FiniteValues& finite_values) {
  const Term name = view::Item(group.members.back()->declaration).name;
  if (group.members.size() > 1) {
    context.reporter.error(
        name, kCycle, fmt::format("the data types {} mention each other", member_names(group)),
        "a data type may mention only itself: merge them, or give one a type parameter");
  } else if (!finite_values.exist(group.members.back()->data)) {
    context.reporter.error(name, kWrongType, fmt::format("{} has no finite value", quoted(name)),
                           "add a constructor that doesn't need another value of this type");
  } else {
    return;
  }
  for (const Item* member : group.members) finite_values.assume(member->data);
}

}  // namespace

void check_data_types(Context& context, const std::vector<Item*>& items) {
  for (Item* item : items) declare_type_parameters(context, *item);
  for (Item* item : items) declare_constructors(context, *item);
  FiniteValues finite_values;
  for (const Group& group : groups_of(context.module, items)) {
    for (const Item* member : group.members) context.facts.summarize(member->data);
    for (Item* member : group.members) check_field_types(context, *member);
    check_finite(context, group, finite_values);
  }
}

}  // namespace b17::checker
