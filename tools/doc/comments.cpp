#include "comments.hpp"

#include <algorithm>
#include <cstddef>

#include "b17/support/text.hpp"

namespace b17::doc {

Comments comments_in(std::string_view gap) {
  Comments found;
  // What follows the last line break only indents the item.
  for (std::size_t end = 0; (end = gap.find('\n')) != std::string_view::npos;) {
    std::string_view line = trim(gap.substr(0, end));
    gap.remove_prefix(end + 1);
    if (line.starts_with("//")) {
      line.remove_prefix(std::min(line.find_first_not_of("/!"), line.size()));
      found.adjacent.append(line.substr(line.starts_with(' ') ? 1 : 0)).append("\n");
    } else if (!found.adjacent.empty()) {
      found.apart.append(found.adjacent).append("\n");
      found.adjacent.clear();
    }
  }
  return {std::string(trim(found.apart)), std::string(trim(found.adjacent))};
}

}  // namespace b17::doc
