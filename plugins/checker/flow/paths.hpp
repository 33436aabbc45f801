// Which places may share memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "b17/module.hpp"

namespace b17::checker::flow {

// A place, as far as it is known without running: a variable, and its fields down to the first
// index. Any two indexes may be equal, so a path stands for all that lies below its last step.
class Path {
 public:
  explicit Path(const Variable& root) : root_(&root) {}

  const Variable& root() const { return *root_; }
  // A field is indirect if it is boxed, or if its type has other constructors.
  void add_field(std::uint32_t constructor, std::uint32_t field, bool is_indirect);
  // Later fields add nothing.
  void close() { is_closed_ = true; }
  // What a borrow of it keeps from being written. As in Rust, an indirect field is borrowed whole.
  Path borrowed() const;
  bool overlaps(const Path& other) const;

 private:
  const Variable* root_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> fields_;
  std::optional<std::size_t> borrowed_fields_;
  bool is_closed_ = false;
};

}  // namespace b17::checker::flow
