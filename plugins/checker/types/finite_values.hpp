// Whether a data type has a finite value. One that has none would make every claim about it true.
#pragma once

#include <cstddef>
#include <map>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "b17/types.hpp"

namespace b17::checker {

class FiniteValues {
 public:
  // Types that mention each other, or one alone. All pass on their own parameters, in order.
  void add_group(const std::vector<const DataType*>& members);
  // Given that its arguments have values. Ask only after the types that it mentions.
  bool exist(const DataType& data);
  // For a declaration that has been reported, so that its users aren't blamed too.
  void assume(const DataType& data) { assumed_.insert(&data); }

 private:
  // A declaration, and which of its arguments have a value.
  using Instance = std::pair<const DataType*, std::vector<bool>>;

  void settle_group(const Instance& instance);
  bool can_build(const Instance& instance);
  bool has_value(Type type, const Instance& within);

  std::map<Instance, bool> known_;
  std::vector<Instance> pending_;  // a stack, since a chain of declarations can be very long
  std::unordered_set<const DataType*> assumed_;
  std::vector<std::vector<const DataType*>> groups_;
  std::unordered_map<const DataType*, std::size_t> group_numbers_;
  std::unordered_set<const DataType*> built_;  // of the group that is being settled
};

}  // namespace b17::checker
