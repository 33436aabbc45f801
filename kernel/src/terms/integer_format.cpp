// The sized integers.
#include <algorithm>
#include <array>

#include "b17/types.hpp"

namespace b17 {
namespace {

struct NamedFormat {
  std::string_view name;
  IntegerFormat format;
};

constexpr std::array<NamedFormat, 8> kNamedFormats{{
    {"u8", {8, false}},
    {"u16", {16, false}},
    {"u32", {32, false}},
    {"u64", {64, false}},
    {"i8", {8, true}},
    {"i16", {16, true}},
    {"i32", {32, true}},
    {"i64", {64, true}},
}};

// The greatest value of a signed format, which fits a machine word at every width.
Integer signed_max(IntegerFormat format) {
  return static_cast<std::int64_t>((std::uint64_t{1} << (format.bits - 1U)) - 1);
}

}  // namespace

std::optional<IntegerFormat> IntegerFormat::parse(std::string_view name) {
  const auto* found = std::ranges::find(kNamedFormats, name, &NamedFormat::name);
  return found == kNamedFormats.end() ? std::nullopt : std::optional(found->format);
}

std::string_view IntegerFormat::name() const {
  return std::ranges::find(kNamedFormats, *this, &NamedFormat::format)->name;
}

Integer IntegerFormat::min() const { return is_signed ? -signed_max(*this) - 1 : Integer(0); }
Integer IntegerFormat::max() const { return is_signed ? signed_max(*this) : modulus() - 1; }
Integer IntegerFormat::modulus() const { return (signed_max(*this) + 1) * 2; }

Integer IntegerFormat::wrap(const Integer& value) const {
  return value - floor_divide(value - min(), modulus()) * modulus();
}

}  // namespace b17
