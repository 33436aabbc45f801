// The references by topic, a source file each.
#pragma once

#include <span>
#include <string_view>

#include "draws.hpp"
#include "values.hpp"

namespace b17::gym::references {

struct Entry {
  std::string_view name;
  Values (*generate)(Draws& draws);
  Objection (*check)(const Values& arguments, const Values& results);
};

std::span<const Entry> arithmetic_entries();
std::span<const Entry> scan_entries();
std::span<const Entry> arrangement_entries();
std::span<const Entry> tree_entries();
std::span<const Entry> path_entries();
std::span<const Entry> network_entries();
std::span<const Entry> bounded_entries();

}  // namespace b17::gym::references
