// The spellings of the kernel's enumerations.
#include <array>

#include "b17/family.hpp"
#include "b17/query.hpp"
#include "b17/report.hpp"
#include "b17/trace.hpp"

namespace b17 {
namespace {

constexpr std::array<std::string_view, 12> kFamilyNames{"BOUNDS", "OVERFLOW",  "DIV",      "FIELD",
                                                        "PRE",    "INV-ENTRY", "INV-KEEP", "TERM",
                                                        "POST",   "ASSERT",    "PANIC",    "COST"};
constexpr std::array<std::string_view, 5> kLevelNames{"L0", "L1", "L2-S", "L3-S", "L3-K"};
constexpr std::array<std::string_view, 3> kTierNames{"solver-trusted", "checked again",
                                                     "kernel-checked"};
constexpr std::array<std::string_view, 5> kOutcomeNames{"ok", "panic", "err", "contract", "limit"};
constexpr std::array<std::string_view, 6> kStatusNames{"proved",        "model",   "gave up",
                                                       "out of budget", "stopped", "error"};

}  // namespace

std::string_view family_name(Family family) { return kFamilyNames.at(smt::index(family)); }
std::string_view level_name(Level level) { return kLevelNames.at(smt::index(level)); }
std::string_view tier_name(Tier tier) { return kTierNames.at(smt::index(tier)); }
std::string_view outcome_name(Outcome outcome) { return kOutcomeNames.at(smt::index(outcome)); }
std::string_view smt::status_name(Status status) { return kStatusNames.at(index(status)); }

std::optional<Family> parse_family(std::string_view name) {
  for (std::size_t i = 0; i < kFamilyNames.size(); ++i) {
    if (name == kFamilyNames[i]) return static_cast<Family>(i);
  }
  return std::nullopt;
}

std::optional<Level> parse_level(std::string_view name) {
  for (std::size_t i = 0; i <= smt::index(Level::L3); ++i) {
    if (name == kLevelNames[i] || name == kLevelNames[i].substr(0, 2)) return static_cast<Level>(i);
  }
  return std::nullopt;
}

}  // namespace b17
