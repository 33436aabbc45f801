// The families of proof goals, which also name the ways in which a run can go wrong.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace b17 {

enum class Family : std::uint8_t {
  Bounds,
  Overflow,
  Div,
  Field,
  Pre,
  InvEntry,
  InvKeep,
  Term,
  Post,
  Assert,
  Panic,
  Cost,
};

// `BOUNDS`, `INV-ENTRY` and so on.
std::string_view family_name(Family family);
std::optional<Family> parse_family(std::string_view name);

}  // namespace b17
