#include "types/finite_values.hpp"

#include <algorithm>
#include <cstddef>

namespace b17::checker {

void FiniteValues::add_group(const std::vector<const DataType*>& members) {
  for (const DataType* member : members) group_numbers_.emplace(member, groups_.size());
  groups_.push_back(members);
}

bool FiniteValues::exist(const DataType& data) {
  const Instance asked{&data, std::vector<bool>(data.parameters.size(), true)};
  pending_.push_back(asked);
  while (!pending_.empty()) {
    const Instance instance = pending_.back();
    const std::size_t waiting = pending_.size();
    if (!known_.contains(instance)) settle_group(instance);
    if (pending_.size() == waiting) pending_.pop_back();
  }
  return known_.at(asked);
}

// The smallest value of a type holds only values that were built before it.
void FiniteValues::settle_group(const Instance& instance) {
  const std::vector<const DataType*>& members = groups_[group_numbers_.at(instance.first)];
  const std::size_t waiting = pending_.size();
  built_.clear();
  for (bool grew = true; grew;) {
    grew = false;
    for (const DataType* member : members) {
      if (built_.contains(member) || !can_build({member, instance.second})) continue;
      grew = built_.insert(member).second;
    }
    if (pending_.size() > waiting) return;  // the answer rests on others: those come first
  }
  for (const DataType* member : members)
    known_[{member, instance.second}] = built_.contains(member);
}

bool FiniteValues::can_build(const Instance& instance) {
  return std::ranges::any_of(instance.first->constructors, [&](const DataConstructor& constructor) {
    return std::ranges::all_of(constructor.fields, [&](const DataField& field) {
      return has_value(field.type, instance);
    });
  });
}

bool FiniteValues::has_value(Type type, const Instance& within) {
  if (type.kind() == TypeKind::Parameter) {
    // A group whose members have different numbers of parameters has been reported.
    return type.parameter_index() >= within.second.size() || within.second[type.parameter_index()];
  }
  if (type.kind() == TypeKind::Tuple) {
    return std::ranges::all_of(type.arguments(),
                               [&](Type part) { return has_value(part, within); });
  }
  // Any collection can be empty.
  if (type.kind() != TypeKind::Data || assumed_.contains(&type.data())) return true;
  if (group_numbers_.at(&type.data()) == group_numbers_.at(within.first)) {
    return built_.contains(&type.data());
  }

  Instance instance{&type.data(), {}};
  for (const Type part : type.arguments()) instance.second.push_back(has_value(part, within));
  // Whatever passed with values for all its arguments passes again.
  if (std::ranges::find(instance.second, false) == instance.second.end()) return true;
  if (const auto known = known_.find(instance); known != known_.end()) return known->second;
  pending_.push_back(std::move(instance));
  return false;
}

}  // namespace b17::checker
