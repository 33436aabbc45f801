#include "b17/kinds.hpp"

#include <fmt/format.h>

#include "b17/errors.hpp"

namespace b17 {

void fail_on_kind(Kind found, std::string_view wanted) {
  constexpr auto kNames = std::to_array<std::string_view>({
#define B17_KIND(category, name, ...) #name,
#include "b17/kinds.def"
  });
  throw Fault(fmt::format("a node of kind {} was taken for {}",
                          kNames[static_cast<std::size_t>(found)], wanted));
}

}  // namespace b17
