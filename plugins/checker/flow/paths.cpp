#include "flow/paths.hpp"

#include <algorithm>

namespace b17::checker::flow {

void Path::add_field(std::uint32_t constructor, std::uint32_t field, bool is_indirect) {
  if (is_closed_) return;
  fields_.emplace_back(constructor, field);
  if (is_indirect && !borrowed_fields_) borrowed_fields_ = fields_.size();
}

Path Path::borrowed() const {
  Path whole = *this;
  whole.fields_.resize(borrowed_fields_.value_or(fields_.size()));
  whole.close();
  return whole;
}

bool Path::overlaps(const Path& other) const {
  const auto [mine, theirs] = std::ranges::mismatch(fields_, other.fields_);
  return root_ == other.root_ && (mine == fields_.end() || theirs == other.fields_.end());
}

}  // namespace b17::checker::flow
