#include "b17/subsets.hpp"

#include <algorithm>

#include "b17/errors.hpp"

namespace b17 {

Subset first_subset_with(Feature feature) {
  for (const SubsetInfo& info : kSubsets) {
    if (info.features.contains(feature)) return info.subset;
  }
  throw Fault("a feature belongs to no subset");
}

std::vector<std::string_view> subset_names() {
  std::vector<std::string_view> names(kSubsets.size());
  std::ranges::transform(kSubsets, names.begin(), &SubsetInfo::name);
  return names;
}

std::optional<Subset> parse_subset(std::string_view name) {
  const auto* found = std::ranges::find(kSubsets, name, &SubsetInfo::name);
  return found == kSubsets.end() ? std::nullopt : std::optional(found->subset);
}

}  // namespace b17
