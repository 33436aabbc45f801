#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "b17/support/json.hpp"

namespace b17::rpc {

// Finds the `id` of a message that is too long or too deep to parse, or broken further on, so that
// its sender gets an answer. It keeps only the outermost object's own keys and short values.
class IdFinder {
 public:
  void feed(std::string_view bytes);
  json::value id() const;  // null if there is none

 private:
  void end_member();

  std::string member_;
  std::string id_member_;
  std::size_t depth_ = 0;
  bool in_string_ = false;
  bool escaped_ = false;
};

}  // namespace b17::rpc
