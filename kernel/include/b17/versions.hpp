// The versioned interfaces. DECISIONS.md opens with the same table.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace b17 {

inline constexpr std::string_view kToolchainVersion = "0.1.0";

struct InterfaceVersion {
  std::uint16_t number;
  std::uint16_t major;
  std::uint16_t minor;
};

struct Interface {
  std::string_view name;
  InterfaceVersion version;
  bool frozen;
  std::string_view header;
};

inline constexpr std::array<Interface, 6> kInterfaces{{
    {"core terms", {6, 1, 4}, true, "b17/terms.hpp"},
    {"diagnostics", {3, 0, 3}, false, "b17/diagnostics.hpp"},
    {"solver queries", {11, 0, 2}, false, "b17/query.hpp"},
    {"trace", {10, 0, 2}, false, "b17/trace.hpp"},
    {"trusted-base report", {5, 0, 4}, false, "b17/report.hpp"},
    {"lowered code", {12, 0, 3}, false, "b17/ir.hpp"},
}};

constexpr auto interface_versions() {
  std::array<InterfaceVersion, kInterfaces.size()> versions{};
  for (std::size_t i = 0; i < versions.size(); ++i) versions[i] = kInterfaces[i].version;
  return versions;
}

}  // namespace b17
