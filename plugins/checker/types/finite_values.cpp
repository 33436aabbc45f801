#include "types/finite_values.hpp"

#include <algorithm>
#include <cstddef>

namespace b17::checker {

bool FiniteValues::exist(const DataType& data) {
  const Instance asked{&data, std::vector<bool>(data.parameters.size(), true)};
  pending_.push_back(asked);
  while (!pending_.empty()) {
    const Instance instance = pending_.back();
    const std::size_t waiting = pending_.size();
    if (!known_.contains(instance)) {
      const bool answer = can_build(instance);
      if (pending_.size() > waiting) continue;  // the answer rests on others: those come first
      known_.emplace(instance, answer);
    }
    pending_.pop_back();
  }
  return known_.at(asked);
}

bool FiniteValues::can_build(const Instance& instance) {
  return std::ranges::any_of(instance.first->constructors, [&](const DataConstructor& constructor) {
    return std::ranges::all_of(constructor.fields, [&](const DataField& field) {
      return has_value(field.type, instance);
    });
  });
}

bool FiniteValues::has_value(Type type, const Instance& within) {
  if (type.kind() == TypeKind::Parameter) return within.second[type.parameter_index()];
  if (type.kind() == TypeKind::Tuple) {
    return std::ranges::all_of(type.arguments(),
                               [&](Type part) { return has_value(part, within); });
  }
  // Any collection can be empty.
  if (type.kind() != TypeKind::Data || assumed_.contains(&type.data())) return true;
  // The smallest value of a type holds no other of that type.
  if (&type.data() == within.first) return false;

  Instance instance{&type.data(), {}};
  for (const Type part : type.arguments()) instance.second.push_back(has_value(part, within));
  // Whatever passed with values for all its arguments passes again.
  if (std::ranges::find(instance.second, false) == instance.second.end()) return true;
  if (const auto known = known_.find(instance); known != known_.end()) return known->second;
  pending_.push_back(std::move(instance));
  return false;
}

}  // namespace b17::checker
