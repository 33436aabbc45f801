#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <unordered_set>
#include <utility>
#include <vector>

#include "b17/views.hpp"
#include "passes.hpp"
#include "types/finite_values.hpp"
#include "types/type_parameters.hpp"
#include "types/written_types.hpp"

namespace b17::checker {
namespace {

// Each member lists its whole group, and finding their finite values takes quadratic time.
constexpr std::size_t kLargestDataGroup = 1000;

void declare_constructors(Context& context, Item& item) {
  DataFacts& facts = context.facts.of(item.data);
  FieldIndex index;
  const view::Data whole(item.declaration);
  if (item.is_extern ? !whole.constructors.empty() || !whole.parameters.empty()
                     : whole.constructors.empty()) {
    context.reporter.error(
        whole.name, kWrongType,
        item.is_extern ? "an extern data type has no constructors or type parameters"
                       : "a data type needs a constructor, unless it is extern",
        "either the host keeps its values, or the constructors say what they are");
  }
  for (const Term written : view::Data(item.declaration).constructors) {
    const view::Constructor parts(written);
    DataConstructor constructor{.name = parts.name.text()};
    facts.constructors.emplace(constructor.name, index.constructor);
    index.field = 0;
    std::unordered_set<std::string_view> in_this_one;
    for (const Term binding : parts.fields) {
      const auto [name, type] = view::Binding(binding);
      const auto [earlier, added] = facts.fields.emplace(name.text(), index);
      const bool is_own = in_this_one.insert(name.text()).second;
      if (!added && is_own && may_use(name, Feature::Control)) {
        earlier->second.is_ambiguous = true;
      } else if (!added) {
        context.reporter.error(
            name, kBadName, fmt::format("`{}` already has a field {}", item.name, quoted(name)),
            may_use(name, Feature::Control)
                ? "rename it: the fields of a constructor differ"
                : "rename it: fields differ across all the constructors of a type");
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

// A type mentions the others of its group as it mentions itself.
void check_group_mentions(Context& context, const Group& group) {
  const std::unordered_set<const Item*> members(group.members.begin(), group.members.end());
  for (Item* member : group.members) {
    const Terms constructors = view::Data(member->declaration).constructors;
    for (std::size_t i = 0; i < constructors.size(); ++i) {
      const Terms bindings = view::Constructor(constructors[i]).fields;
      for (std::size_t k = 0; k < bindings.size(); ++k) {
        for (const auto [target, site] : references_in(context.module, bindings[k])) {
          const Type type = context.module.type_of(site);
          if (!members.contains(target) || is_invalid(type) ||
              passes_own_parameters(type, member->data))
            continue;
          context.reporter.error(site, kWrongType,
                                 fmt::format("`{}` and `{}` mention each other, so each must pass "
                                             "on its own parameters, in order",
                                             member->name, target->name),
                                 "give all the types of the group the same parameters");
          member->data.constructors[i].fields[k].type = context.rules.invalid();
        }
      }
    }
  }
}

// Types that are refused as a group are still summed up one by one, for the sake of their users.
void refuse_group(Context& context, const Group& group, FiniteValues& finite_values) {
  for (const Item* member : group.members) context.facts.summarize(member->data);
  for (Item* member : group.members) check_field_types(context, *member);
  const Term name = view::Item(group.members.back()->declaration).name;
  context.reporter.error(
      name, kCycle, fmt::format("the data types {} mention each other", member_names(group)),
      may_use(name, Feature::Generics)
          ? fmt::format("at most {} types may do so: merge some", kLargestDataGroup)
          : "a data type may mention only itself: merge them, or give one a type parameter");
  for (const Item* member : group.members) finite_values.assume(member->data);
}

void check_group(Context& context, const Group& group, FiniteValues& finite_values) {
  if (group.members.size() > 1) check_group_mentions(context, group);
  std::vector<const DataType*> types;
  types.reserve(group.members.size());
  for (const Item* member : group.members) types.push_back(&member->data);
  context.facts.summarize(types);
  for (Item* member : group.members) check_field_types(context, *member);

  finite_values.add_group(types);
  if (types.front()->is_extern) finite_values.assume(*types.front());
  const auto empty = std::ranges::find_if(types, [&](const DataType* type) {
    return !type->constructors.empty() && !finite_values.exist(*type);
  });
  if (empty == types.end()) return;
  const Term name = view::Item((*empty)->declaration).name;
  context.reporter.error(name, kWrongType, fmt::format("{} has no finite value", quoted(name)),
                         "add a constructor that doesn't need another value of this type");
  for (const DataType* type : types) finite_values.assume(*type);
}

}  // namespace

void check_data_types(Context& context, const std::vector<Item*>& items) {
  for (Item* item : items) declare_type_parameters(context, *item);
  for (Item* item : items) declare_constructors(context, *item);
  FiniteValues& finite_values = context.finite_values;
  for (const Group& group : groups_of(context.module, items)) {
    const bool may_be_mutual = may_use(group.members.front()->declaration, Feature::Generics);
    if (group.members.size() > (may_be_mutual ? kLargestDataGroup : 1)) {
      refuse_group(context, group, finite_values);
    } else {
      check_group(context, group, finite_values);
    }
  }
}

}  // namespace b17::checker
