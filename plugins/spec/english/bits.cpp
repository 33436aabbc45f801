// Operations on the bits of sized integers, as English noun phrases.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "english/phrases.hpp"

namespace b17::spec {
namespace {

constexpr std::string_view kWrapping =
    "To wrap a number to a type is to take the value of that type that has the same low bits.";
constexpr std::string_view kShifting =
    "A shift left by n multiplies by 2 to the power of n; a shift right divides, and rounds down.";
constexpr std::string_view kTwosComplement = "A negative number's bits are in two's complement.";

// `{0}` and `{1}` are the operands, and `{2}` is the expression's type.
struct BitWording {
  Kind kind;
  std::string_view pattern;
  bool wraps = false;
};

constexpr auto kBitWordings = std::to_array<BitWording>({
    {Kind::WrapAdd, "({0} + {1}) wrapped to {2}", true},
    {Kind::WrapSubtract, "({0} - {1}) wrapped to {2}", true},
    {Kind::WrapMultiply, "({0} * {1}) wrapped to {2}", true},
    {Kind::WrapCast, "{0} wrapped to {2}", true},
    {Kind::Cast, "{0} taken unchanged as {2}"},
    {Kind::BitAnd, "the bitwise AND of {0} with {1}"},
    {Kind::BitOr, "the bitwise OR of {0} with {1}"},
    {Kind::BitXor, "the bitwise XOR of {0} with {1}"},
    {Kind::BitNot, "the bitwise NOT of {0} within {2}"},
    {Kind::ShiftLeft, "({0} shifted left by {1}) wrapped to {2}", true},
    {Kind::ShiftRight, "{0} shifted right by {1}"},
    {Kind::RotateLeft, "{0} rotated left by {1} within {2}"},
    {Kind::RotateRight, "{0} rotated right by {1} within {2}"},
});

}  // namespace

Phrases::Phrase Phrases::on_bits(Term term) {
  const auto* wording = std::ranges::find(kBitWordings, term.kind(), &BitWording::kind);
  if (wording == kBitWordings.end()) fail_on_kind(term.kind(), "an operation on bits");
  const Type type = module_.type_of(term);
  if (is_one_of(term.kind(), Kind::ShiftLeft, Kind::ShiftRight)) notes_.insert(kShifting);
  if (wording->wraps) notes_.insert(kWrapping);
  if (type.is_sized_integer() && type.format().is_signed && term.kind() != Kind::Cast) {
    notes_.insert(kTwosComplement);
  }
  const Terms parts = term.operands();
  const bool has_second = parts.size() > 1 && is_expression(parts[1].kind());
  return {fmt::format(fmt::runtime(wording->pattern), atom(parts[0]),
                      has_second ? atom(parts[1]) : "", type_phrase(type)),
          Precedence::Noun};
}

}  // namespace b17::spec
